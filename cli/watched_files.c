#include "cli/watched_files.h"

#include <string.h>
#include <time.h>

static const struct timespec poll_interval = {.tv_nsec = 50 * 1000 * 1000};

static struct stat look_at(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 ? facts : (struct stat){0};
}

void watched_files_add(void *set, const char *path)
{
    watched_files *self = set;
    watched_file added = {strdup(path), look_at(path)};
    if (added.path && ARRAY_PUSH(&self->files, added))
        return;
    free(added.path);
    self->failed = true;
}

/// The change time moves on every write, even where a tool puts the modification time back.
static bool differs(struct stat a, struct stat b)
{
    return a.st_ino != b.st_ino || a.st_size != b.st_size || a.st_ctim.tv_sec != b.st_ctim.tv_sec ||
           a.st_ctim.tv_nsec != b.st_ctim.tv_nsec;
}

bool watched_files_changed(const watched_files *set)
{
    for (size_t i = 0; i < set->files.count; i++)
        if (differs(set->files.items[i].seen, look_at(set->files.items[i].path)))
            return true;
    return false;
}

void watched_files_await_save(watched_files *set)
{
    while (!watched_files_changed(set))
        nanosleep(&poll_interval, NULL);
    do {
        for (size_t i = 0; i < set->files.count; i++)
            set->files.items[i].seen = look_at(set->files.items[i].path);
        nanosleep(&poll_interval, NULL);
    } while (watched_files_changed(set));
}

void watched_files_clear(watched_files *set)
{
    for (size_t i = 0; i < set->files.count; i++)
        free(set->files.items[i].path);
    ARRAY_FREE(&set->files);
}
