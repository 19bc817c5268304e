#include "bench/support/scratch.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/support/measure.h"

enum {
    KEPT_PATHS = 9,
    OPEN_FOLDERS = 8,
};

static char folder[] = "/tmp/tempera-bench-XXXXXX";

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    static char paths[KEPT_PATHS][PATH_MAX];
    static size_t calls;
    if (!calls)
        require(mkdtemp(folder) && atexit(remove_folder) == 0, "cannot make a folder in /tmp");
    char *path = paths[calls++ % KEPT_PATHS];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}
