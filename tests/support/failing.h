// Makes one of the library's calls to the system fail. The tests are linked so that they pass here.
#pragma once
#include <tempera/base.h>

typedef enum {
    FAIL_ALLOCATION,
    FAIL_WRITING, ///< Making folders and threads, and writing and renaming files.
} failure_kind;

/// Lets so many calls pass, and fails the next.
void fail_after(failure_kind kind, long calls);

/// Ends the above, and tells whether a call failed.
bool stop_failing(void);

/// Makes attempts in which the first allocation fails, then the second, and so on, until none does.
/// Asserts that the last succeeds and that each other gives TEMPERA_NO_MEMORY.
void fail_each_allocation(tempera_status (*attempt)(void *context), void *context);
