#include "base/file_guard.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compare.h"
#include "base/status.h"

enum {
    SIGNATURE_SEARCH_SIZE = 16 << 10
};

tempera_status file_resolve_climbing(const char *path, tempera_report *report)
{
    return strstr(path, "/../") ? file_make_folders(path, report) : TEMPERA_OK;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/// Moves the path's last name, other than ".", to `name`.
static void split_path(char path[PATH_MAX], char name[PATH_MAX])
{
    do {
        char copy[PATH_MAX];
        snprintf(name, PATH_MAX, "%s", basename(memcpy(copy, path, PATH_MAX)));
        snprintf(path, PATH_MAX, "%s", dirname(memcpy(copy, path, PATH_MAX)));
    } while (strcmp(name, ".") == 0 && strcmp(path, ".") != 0);
}

bool file_paths_agree(const char *a, const char *b)
{
    char paths[2][PATH_MAX] = {0}, names[2][PATH_MAX];
    snprintf(paths[0], PATH_MAX, "%s", a);
    snprintf(paths[1], PATH_MAX, "%s", b);
    do {
        split_path(paths[0], names[0]);
        split_path(paths[1], names[1]);
        if (strcmp(names[0], names[1]) != 0)
            return false;
    } while (strcmp(paths[0], paths[1]) != 0 && !file_is_same(paths[0], paths[1]));
    return true;
}

static bool identify(const char *path, file_identity *out)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    *out = (file_identity){facts.st_dev, facts.st_ino};
    return true;
}

static int compare_identities(const void *left, const void *right)
{
    const file_identity *a = left, *b = right;
    if (a->device != b->device)
        return COMPARE(a->device, b->device);
    return COMPARE(a->inode, b->inode);
}

tempera_status file_set_add(file_set *set, const path_list *paths)
{
    for (file_identity found; paths; paths = paths->next)
        if (identify(paths->path, &found))
            TRY(status_of_memory(ARRAY_PUSH(set, found)));
    ARRAY_SORT(set, compare_identities);
    return TEMPERA_OK;
}

bool file_set_has(const file_set *set, const char *path)
{
    file_identity found;
    return set->count && identify(path, &found) &&
           bsearch(&found, set->items, set->count, sizeof found, compare_identities);
}

tempera_status file_refuse_input(const file_set *inputs, const char *path, tempera_report *report)
{
    TRY(file_resolve_climbing(path, report));
    if (!file_set_has(inputs, path))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "'%s' is an input of this run, so it cannot be an output", path);
    return report_hint(report, "choose another name for the output");
}

tempera_status file_refuse_foreign(const char *path, const char *signature, const char *what,
                                   tempera_report *report)
{
    struct stat facts;
    TRY(file_make_folders(path, report));
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || !facts.st_size)
        return TEMPERA_OK;
    char start[SIGNATURE_SEARCH_SIZE];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? 0 : read(descriptor, start, sizeof start);
    if (descriptor >= 0)
        close(descriptor);
    if (size > 0 && memmem(start, (size_t)size, signature, strlen(signature)))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "'%s' exists and is not %s, so it is not replaced", path, what);
    return report_hint(report, "choose another name, or remove the file");
}
