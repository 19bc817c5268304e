#include "renderer/text/shaping/part_names.h"

#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "base/status.h"
#include "base/utf8.h"

typedef struct part_name {
    struct part_name *next;
    const char *path;
} part_name;

/// Expressions must be able to spell it.
static bool is_name(const char *name, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (!ascii_is_letter(name[i]) && name[i] != '_' && !(i && ascii_is_digit(name[i])))
            return false;
    return size;
}

static tempera_status intern(part_names *names, const char *path, const char **out)
{
    size_t size = strlen(path);
    part_name **bucket = &names->buckets[hash_name(path, size) % PART_NAME_BUCKETS];
    part_name *known = *bucket;
    while (known && strcmp(known->path, path) != 0)
        known = known->next;
    if (!known) {
        part_name added = {*bucket, arena_copy(&names->memory, path, size)};
        known = arena_copy(&names->memory, &added, sizeof added);
        TRY(status_of_memory(known && added.path));
        *bucket = known;
    }
    *out = known->path;
    return TEMPERA_OK;
}

tempera_status part_names_enter(part_names *names, const text_reporter *reporter, const char *at,
                                const char *name, size_t size, const char **path)
{
    if (!is_name(name, size)) {
        text_error(reporter, at, "'%.*s' cannot name a part", quoted_size(name, size), name);
        return report_hint(reporter->report, "use letters, digits and _, as in \\part{lhs}{a + b}");
    }
    char joined[PART_LONGEST_PATH + 1];
    if (snprintf(joined, sizeof joined, "%s%s%.*s", *path ? *path : "", *path ? "." : "", (int)size,
                 name) > PART_LONGEST_PATH)
        return text_error(reporter, at, "the names of these parts are past the limit of %d bytes",
                          PART_LONGEST_PATH);
    return intern(names, joined, path);
}

void part_names_free(part_names *names)
{
    arena_free(&names->memory);
    *names = (part_names){0};
}
