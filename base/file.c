#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/status.h"

enum {
    READ_STEP = 64 << 10
};

/// Returns zero or an error number, which is EFBIG past the limit.
static int read_all(int descriptor, size_t limit, buffer *out)
{
    struct stat facts;
    size_t expected = fstat(descriptor, &facts) == 0 ? (size_t)facts.st_size : 0;
    for (size_t total = 0; total <= limit && expected <= limit;) {
        size_t step = total <= expected && expected ? expected - total + 1 : READ_STEP;
        char *room = buffer_reserve(out, step);
        if (!room)
            return ENOMEM;
        ssize_t got = read(descriptor, room, step);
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

tempera_status file_read(const char *path, size_t limit, source_place named_at, buffer *out,
                         tempera_report *report)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    int error_number = descriptor < 0 ? errno : read_all(descriptor, limit, out);
    if (descriptor >= 0)
        close(descriptor);
    if (!error_number)
        return TEMPERA_OK;
    if (error_number == ENOMEM)
        return TEMPERA_NO_MEMORY;
    if (error_number == EFBIG)
        return report_fault(report, named_at, "'%s' is larger than the limit of %zu MiB", path,
                            limit >> 20);
    char reason[128];
    return report_fault(report, named_at, "cannot read '%s': %s", path,
                        strerror_r(error_number, reason, sizeof reason));
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void file_path_beside(buffer *out, const char *neighbour, const char *name)
{
    if (name[0] != '/')
        buffer_append(out, neighbour, (size_t)(last_part(neighbour) - neighbour));
    buffer_append_text(out, name);
}

const char *file_extension(const char *path)
{
    const char *dot = strrchr(last_part(path), '.');
    return dot ? dot + 1 : "";
}

/// Returns zero or an error number.
static int open_hidden(file_draft *draft, const char *path)
{
    for (uint32_t attempt = 0;; attempt++) {
        buffer_clear(&draft->hidden_path);
        file_path_beside(&draft->hidden_path, path, "");
        buffer_format(&draft->hidden_path, ".tempera-%ld-%u.part", (long)gettid(), attempt);
        if (draft->path.failed || draft->hidden_path.failed)
            return ENOMEM;
        draft->descriptor =
            open(draft->hidden_path.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->descriptor >= 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
}

static void free_names(file_draft *draft)
{
    buffer_free(&draft->path);
    buffer_free(&draft->hidden_path);
}

tempera_status file_draft_open(file_draft *draft, const char *path, tempera_report *report)
{
    *draft = (file_draft){.descriptor = -1};
    buffer_append_text(&draft->path, path);
    int error_number = open_hidden(draft, path);
    if (!error_number)
        return TEMPERA_OK;
    free_names(draft);
    return report_system(report, error_number, "cannot write '%s'", path);
}

static tempera_status report_draft_failure(const file_draft *draft, tempera_report *report)
{
    return report_system(report, errno, "cannot write '%s'", buffer_text(&draft->path));
}

tempera_status file_draft_write(file_draft *draft, const void *bytes, size_t size,
                                tempera_report *report)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(draft->descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return report_draft_failure(draft, report);
        if (written > 0)
            done += (size_t)written;
    }
    return TEMPERA_OK;
}

tempera_status file_draft_finish(file_draft *draft, tempera_status status, tempera_report *report)
{
    // No fsync: it would double a frame's time, and only a power cut needs it.
    const char *hidden = buffer_text(&draft->hidden_path);
    bool closed = close(draft->descriptor) == 0;
    if (status == TEMPERA_OK && (!closed || rename(hidden, buffer_text(&draft->path)) != 0))
        status = report_draft_failure(draft, report);
    if (status != TEMPERA_OK)
        unlink(hidden);
    free_names(draft);
    return status;
}

tempera_status file_write(const char *path, const void *bytes, size_t size, tempera_report *report)
{
    file_draft draft;
    TRY(file_draft_open(&draft, path, report));
    return file_draft_finish(&draft, file_draft_write(&draft, bytes, size, report), report);
}
