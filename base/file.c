#include "base/file.h"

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

#include "base/compare.h"
#include "base/status.h"
#include "base/utf8.h"

enum {
    READ_STEP = 64 << 10,
    MAX_LINKS = 40, ///< As many as Linux follows.
    SIGNATURE_SEARCH_SIZE = 16 << 10,
    LONGEST_NAME_IN_DRAFT = 200, ///< Bytes; leaves room within NAME_MAX for the rest.
    MAX_DRAFT_ATTEMPTS = 1000,
};

/// A draft is called .NAME.tempera-THREAD-ATTEMPT.
#define DRAFT_INFIX ".tempera-"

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

static size_t folder_size(const char *path)
{
    return (size_t)(file_name(path) - path);
}

void file_path_beside(buffer *out, const char *neighbour, const char *name)
{
    if (name[0] != '/')
        buffer_append(out, neighbour, folder_size(neighbour));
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
    const char *given = file_extension(path);
    return ascii_spells(given, strlen(given), extension);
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
    size_t size = folder_size(path);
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

tempera_status file_resolve_climbing(const char *path, tempera_report *report)
{
    return strstr(path, "/../") ? file_make_folders(path, report) : TEMPERA_OK;
}

/// Turns `path` into the name at the end of its links, which need not exist. Returns zero or an
/// error number.
static int follow_links(char path[PATH_MAX])
{
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_MAX];
        ssize_t size = readlink(path, target, sizeof target);
        if (size <= 0)
            return 0;
        size_t start = target[0] == '/' ? 0 : folder_size(path);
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
                     (int)folder_size(draft->path), draft->path, name_size, name, (int)gettid(),
                     attempt) >= PATH_MAX)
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
    snprintf(folder_path, sizeof folder_path, "%.*s.", (int)folder_size(path), path);
    DIR *folder = opendir(folder_path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (file_is_abandoned_draft(entry->d_name, intended) &&
            strncmp(intended, file_name(path), LONGEST_NAME_IN_DRAFT) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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
    if (set->count)
        qsort(set->items, set->count, sizeof *set->items, compare_identities);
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

tempera_status file_lock_folder(const char *path, int *out, tempera_report *report)
{
    char folder[PATH_MAX];
    TRY(file_make_folders(path, report));
    snprintf(folder, sizeof folder, "%s", path);
    int error_number = follow_links(folder);
    size_t size = folder_size(folder);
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
