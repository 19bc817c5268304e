#include "renderer/import/companion.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/utf8.h"
#include "renderer/import/uri.h"

bool companion_is_file(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

/// Appends the entry of the folder `path` that `part` spells in any letter case: itself if it is
/// there, and otherwise the first in byte order, so that the folder's own order has no say.
static void append_entry(buffer *path, const char *part, size_t size)
{
    char best[NAME_MAX + 1] = "";
    DIR *folder = opendir(path->size ? buffer_text(path) : ".");
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (!ascii_spells(part, size, entry->d_name))
            continue;
        bool is_exact = memcmp(part, entry->d_name, size) == 0;
        if (is_exact || !*best || strcmp(entry->d_name, best) < 0)
            memcpy(best, entry->d_name, size + 1);
        if (is_exact)
            break;
    }
    if (folder)
        closedir(folder);
    buffer_append(path, *best ? best : part, size);
}

static bool find_in_any_case(buffer *path, const char *holder, const char *name)
{
    path->size = 0;
    file_path_beside(path, holder, name);
    if (companion_is_file(buffer_text(path)))
        return true;
    path->size -= path->failed ? 0 : strlen(name);
    buffer_append(path, "", 0);
    while (*name) {
        size_t size = strcspn(name, "/");
        append_entry(path, name, size);
        buffer_append(path, "/", name[size] == '/');
        name += size + (name[size] == '/');
    }
    return companion_is_file(buffer_text(path));
}

bool companion_find(buffer *path, const char *holder, const char *name, size_t size)
{
    bool is_quoted = size >= 2 && name[0] == '"' && name[size - 1] == '"';
    buffer plain = {0}, decoded = {0}, nested = {0};
    for (size_t i = is_quoted; i < size - is_quoted; i++)
        if (name[i] != '\\' || i + 1 == size || name[i + 1] != ' ')
            buffer_append(&plain, name[i] == '\\' ? "/" : &name[i], 1);
    uri_append_decoded(&decoded, buffer_text(&plain));
    const char *last = file_name(buffer_text(&plain));
    buffer_format(&nested, "textures/%s", last);
    // The first comes again, so that a failure leaves its path.
    const char *const tried[] = {buffer_text(&plain), buffer_text(&decoded), last,
                                 buffer_text(&nested), buffer_text(&plain)};
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(tried) && !is_found; i++)
        is_found = find_in_any_case(path, holder, tried[i]);
    path->failed |= plain.failed || decoded.failed || nested.failed;
    buffer_free(&plain);
    buffer_free(&decoded);
    buffer_free(&nested);
    return is_found;
}
