#include "base/file_draft.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/status.h"
#include "base/utf8.h"

enum {
    MAX_LINKS = 40,              ///< As many as Linux follows.
    LONGEST_NAME_IN_DRAFT = 200, ///< Bytes; leaves room within NAME_MAX for the rest.
    MAX_DRAFT_ATTEMPTS = 1000,
};

/// A draft is called .NAME.tempera-THREAD-ATTEMPT.
#define DRAFT_INFIX ".tempera-"

/// Turns `path` into the name at the end of its links, which need not exist. Returns zero or an
/// error number.
static int follow_links(char path[PATH_MAX])
{
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_MAX];
        ssize_t size = readlink(path, target, sizeof target);
        if (size <= 0)
            return 0;
        size_t start = target[0] == '/' ? 0 : file_folder_size(path);
        if (start + (size_t)size >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(path + start, target, (size_t)size);
        path[start + (size_t)size] = '\0';
    }
    return ELOOP;
}

static int open_hidden(file_draft *draft)
{
    const char *name = file_name(draft->path);
    int name_size = (int)strnlen(name, LONGEST_NAME_IN_DRAFT);
    for (int attempt = 0; attempt < MAX_DRAFT_ATTEMPTS; attempt++) {
        if (snprintf(draft->open_path, PATH_MAX, "%.*s.%.*s" DRAFT_INFIX "%d-%d",
                     (int)file_folder_size(draft->path), draft->path, name_size, name,
                     (int)gettid(), attempt) >= PATH_MAX)
            return ENAMETOOLONG;
        draft->descriptor = open(draft->open_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->descriptor >= 0)
            return 0;
        if (errno != EEXIST)
            return errno;
    }
    return EEXIST;
}

static int open_in_place(file_draft *draft)
{
    memcpy(draft->open_path, draft->path, PATH_MAX);
    draft->descriptor = open(draft->path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return draft->descriptor < 0 ? errno : 0;
}

static int open_draft(file_draft *draft, const char *path)
{
    if (snprintf(draft->path, PATH_MAX, "%s", path) >= PATH_MAX)
        return ENAMETOOLONG;
    struct stat old;
    bool exists = lstat(path, &old) == 0, is_link = exists && S_ISLNK(old.st_mode);
    if (is_link)
        exists = stat(path, &old) == 0;
    draft->is_in_place = exists && !S_ISREG(old.st_mode);
    if (draft->is_in_place)
        return open_in_place(draft);
    int error_number = is_link ? follow_links(draft->path) : 0;
    if (!error_number)
        error_number = open_hidden(draft);
    // A private file stays private. Where the file system has no modes, there is none to keep.
    if (!error_number && exists)
        (void)fchmod(draft->descriptor, (old.st_mode & ACCESSPERMS) | S_IWUSR);
    return error_number;
}

tempera_status file_draft_open(file_draft *draft, const char *path, tempera_report *report)
{
    int error_number = open_draft(draft, path);
    return error_number ? report_system(report, error_number, "cannot write '%s'", path)
                        : TEMPERA_OK;
}

static tempera_status report_draft_failure(const file_draft *draft, tempera_report *report)
{
    return report_system(report, errno, "cannot write '%s'", draft->path);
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
    if (close(draft->descriptor) != 0 && status == TEMPERA_OK)
        status = report_draft_failure(draft, report);
    if (draft->is_in_place)
        return status;
    if (status == TEMPERA_OK && rename(draft->open_path, draft->path) != 0)
        status = report_draft_failure(draft, report);
    if (status != TEMPERA_OK)
        unlink(draft->open_path);
    return status;
}

tempera_status file_write(const char *path, const void *bytes, size_t size, tempera_report *report)
{
    file_draft draft;
    TRY(file_draft_open(&draft, path, report));
    return file_draft_finish(&draft, file_draft_write(&draft, bytes, size, report), report);
}

tempera_status file_write_buffer(const char *path, buffer *contents, tempera_report *report)
{
    tempera_status status = contents->failed ? TEMPERA_NO_MEMORY : file_make_folders(path, report);
    if (status == TEMPERA_OK)
        status = file_write(path, contents->bytes, contents->size, report);
    buffer_free(contents);
    return status;
}

tempera_status file_remove(const char *path, tempera_report *report)
{
    if (unlink(path) == 0 || errno == ENOENT)
        return TEMPERA_OK;
    return report_system(report, errno, "cannot remove '%s'", path);
}

/// The thread in a draft's ending, "THREAD-ATTEMPT", or zero if the text is anything else.
static pid_t writer_named(const char *ending)
{
    char *rest;
    long thread = ascii_is_digit(ending[0]) ? strtol(ending, &rest, 10) : 0;
    bool is_whole = thread > 0 && thread <= INT_MAX && rest[0] == '-' && rest[1] &&
                    strspn(rest + 1, "0123456789") == strlen(rest + 1);
    return is_whole ? (pid_t)thread : 0;
}

pid_t file_draft_writer(const char *entry)
{
    const char *infix = strrchr(entry, '.');
    if (entry[0] != '.' || infix == entry || strncmp(infix, DRAFT_INFIX, strlen(DRAFT_INFIX)) != 0)
        return 0;
    return writer_named(infix + strlen(DRAFT_INFIX));
}

bool file_is_abandoned_draft(const char *entry, char intended[NAME_MAX + 1])
{
    pid_t writer = file_draft_writer(entry);
    if (!writer || kill(writer, 0) == 0 || errno != ESRCH)
        return false;
    snprintf(intended, NAME_MAX + 1, "%.*s", (int)(strrchr(entry, '.') - entry - 1), entry + 1);
    return true;
}

void file_remove_abandoned_drafts(const char *path)
{
    char folder_path[PATH_MAX], intended[NAME_MAX + 1];
    snprintf(folder_path, sizeof folder_path, "%.*s.", (int)file_folder_size(path), path);
    DIR *folder = opendir(folder_path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (file_is_abandoned_draft(entry->d_name, intended) &&
            strncmp(intended, file_name(path), LONGEST_NAME_IN_DRAFT) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
}

tempera_status file_lock_folder(const char *path, int *out, tempera_report *report)
{
    char folder[PATH_MAX];
    TRY(file_make_folders(path, report));
    snprintf(folder, sizeof folder, "%s", path);
    int error_number = follow_links(folder);
    size_t size = file_folder_size(folder);
    snprintf(folder + size, sizeof folder - size, ".");
    *out = error_number ? -1 : open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*out < 0)
        return report_system(report, error_number ? error_number : errno, "cannot write '%s'",
                             path);
    // Any other failure means a file system without locks, where a lone writer must still work.
    while (flock(*out, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return TEMPERA_OK;
}
