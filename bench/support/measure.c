#include "bench/support/measure.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/maths.h"

void require(bool holds, const char *failure)
{
    if (!holds) {
        fprintf(stderr, "bench: %s\n", failure);
        exit(EXIT_FAILURE);
    }
}

void require_ok(tempera_status status)
{
    require(status == TEMPERA_OK, tempera_status_text(status));
}

bool is_chosen(const char *name, char *const *words)
{
    for (char *const *word = words; *word; word++)
        if (strstr(name, *word))
            return true;
    return !*words;
}

double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const char *program_beside(const char *own_path)
{
    static char program[PATH_MAX];
    buffer path = {0};
    file_path_beside(&path, own_path, "../tempera");
    require(realpath(buffer_text(&path), program), "cannot find the program");
    buffer_free(&path);
    return program;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static process_cost run_once(const char *const *words)
{
    // The words are not changed, whatever posix_spawnp's type says.
    union {
        const char *const *given;
        char *const *passed;
    } arguments = {words};
    double start = clock_seconds();
    pid_t child;
    int status;
    struct rusage used;
    if (posix_spawnp(&child, words[0], NULL, NULL, arguments.passed, environ) != 0 ||
        wait4(child, &status, 0, &used) != child || status != 0) {
        fprintf(stderr, "bench: %s failed\n", words[0]);
        exit(EXIT_FAILURE);
    }
    return (process_cost){seconds_of(used.ru_utime) + seconds_of(used.ru_stime),
                          clock_seconds() - start, (double)used.ru_maxrss / 1024};
}

process_cost cost_of_command(int runs, const char *const *words)
{
    process_cost best = run_once(words);
    for (int i = 1; i < runs; i++) {
        process_cost next = run_once(words);
        best = (process_cost){maths_min(best.cpu, next.cpu), maths_min(best.wall, next.wall),
                              maths_min(best.peak_mib, next.peak_mib)};
    }
    return best;
}
