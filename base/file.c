#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/status.h"
#include "base/utf8.h"

enum {
    READ_STEP = 64 << 10,
};

/// Returns zero or an error number, which is EFBIG past the limit.
static int read_all(int descriptor, size_t limit, buffer *out)
{
    struct stat facts;
    size_t expected = fstat(descriptor, &facts) == 0 ? (size_t)facts.st_size : 0;
    for (size_t total = 0; total <= limit && expected <= limit;) {
        size_t step = total <= expected && expected ? expected - total + 1 : READ_STEP;
        char *space = buffer_reserve(out, step);
        if (!space)
            return ENOMEM;
        ssize_t got = read(descriptor, space, step);
        if (got == 0)
            return 0;
        if (got < 0 && errno != EINTR)
            return errno;
        if (got > 0) {
            buffer_commit(out, (size_t)got);
            total += (size_t)got;
        }
    }
    return EFBIG;
}

static tempera_status report_reading(int error_number, const char *name, size_t limit,
                                     source_place named_at, tempera_report *report)
{
    if (!error_number)
        return TEMPERA_OK;
    if (error_number == ENOMEM)
        return TEMPERA_NO_MEMORY;
    if (error_number == EFBIG)
        return report_error(report, named_at, "'%s' is larger than the limit of %zu MiB", name,
                            limit >> 20);
    char reason[128];
    return report_error(report, named_at, "cannot read '%s': %s", name,
                        strerror_r(error_number, reason, sizeof reason));
}

tempera_status file_read(const char *path, size_t limit, source_place named_at, buffer *out,
                         tempera_report *report)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    int error_number = descriptor < 0 ? errno : read_all(descriptor, limit, out);
    if (descriptor >= 0)
        close(descriptor);
    return report_reading(error_number, path, limit, named_at, report);
}

tempera_status file_read_stream(int descriptor, const char *name, size_t limit, buffer *out,
                                tempera_report *report)
{
    return report_reading(read_all(descriptor, limit, out), name, limit, NO_PLACE, report);
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

size_t file_folder_size(const char *path)
{
    return (size_t)(file_name(path) - path);
}

void file_path_beside(buffer *out, const char *neighbour, const char *name)
{
    if (name[0] != '/')
        buffer_append(out, neighbour, file_folder_size(neighbour));
    buffer_append_text(out, name);
}

void file_path_within(buffer *out, const char *folder, const char *name)
{
    buffer_format(out, "%s%s%s", folder, *file_name(folder) ? "/" : "", name);
}

const char *file_extension(const char *path)
{
    const char *dot = strrchr(file_name(path), '.');
    return dot ? dot + 1 : "";
}

bool file_has_extension(const char *path, const char *extension)
{
    return ascii_equal(file_extension(path), extension);
}

bool file_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

/// Returns zero or an error number.
static int make_folder(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0)
        return S_ISDIR(facts.st_mode) ? 0 : ENOTDIR;
    // Another shard may make it first.
    return mkdir(path, 0777) == 0 || errno == EEXIST ? 0 : errno;
}

tempera_status file_make_folders(const char *path, tempera_report *report)
{
    char folder[PATH_MAX];
    size_t size = file_folder_size(path);
    if (size >= sizeof folder)
        return report_system(report, ENAMETOOLONG, "cannot make the folder of '%s'", path);
    for (size_t end = 1; end < size; end++) {
        if (path[end] != '/')
            continue;
        memcpy(folder, path, end);
        folder[end] = '\0';
        int error_number = make_folder(folder);
        if (error_number)
            return report_system(report, error_number, "cannot make the folder '%s'", folder);
    }
    return TEMPERA_OK;
}
