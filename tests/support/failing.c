#include "tests/support/failing.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/types.h>

static atomic_long calls_left;
static atomic_int armed = -1;

void fail_after(failure_kind kind, long calls)
{
    calls_left = calls;
    armed = (int)kind;
}

bool stop_failing(void)
{
    armed = -1;
    return calls_left < 0;
}

void fail_each_allocation(tempera_status (*attempt)(void *context), void *context)
{
    long calls = 0;
    for (bool has_failed = true; has_failed; calls++) {
        fail_after(FAIL_ALLOCATION, calls);
        tempera_status status = attempt(context);
        has_failed = stop_failing();
        cr_assert_eq(status, has_failed ? TEMPERA_NO_MEMORY : TEMPERA_OK, "call %ld gave status %d",
                     calls, status);
    }
    cr_assert_gt(calls, 1, "nothing was allocated");
}

static bool fails(failure_kind kind)
{
    if (armed != (int)kind || atomic_fetch_sub(&calls_left, 1) != 0)
        return false;
    errno = kind == FAIL_ALLOCATION ? ENOMEM : ENOSPC;
    return true;
}

// The linker's --wrap chooses these names; the Makefile lists them too.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define WRAP(name, kind, type, failure, parameters, arguments)  \
    type __real_##name parameters;                              \
    type __wrap_##name parameters                               \
    {                                                           \
        return fails(kind) ? failure : __real_##name arguments; \
    }

WRAP(malloc, FAIL_ALLOCATION, void *, NULL, (size_t size), (size))
WRAP(calloc, FAIL_ALLOCATION, void *, NULL, (size_t count, size_t size), (count, size))
WRAP(realloc, FAIL_ALLOCATION, void *, NULL, (void *old, size_t size), (old, size))
WRAP(aligned_alloc, FAIL_ALLOCATION, void *, NULL, (size_t step, size_t size), (step, size))
WRAP(strdup, FAIL_ALLOCATION, char *, NULL, (const char *text), (text))
WRAP(write, FAIL_WRITING, ssize_t, -1, (int file, const void *bytes, size_t size),
     (file, bytes, size))
WRAP(pwrite, FAIL_WRITING, ssize_t, -1, (int file, const void *bytes, size_t size, off_t at),
     (file, bytes, size, at))
WRAP(rename, FAIL_WRITING, int, -1, (const char *from, const char *to), (from, to))
WRAP(mkdir, FAIL_WRITING, int, -1, (const char *path, mode_t mode), (path, mode))
WRAP(pthread_create, FAIL_WRITING, int, EAGAIN,
     (pthread_t * thread, const pthread_attr_t *options, void *(*run)(void *), void *user),
     (thread, options, run, user))
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
