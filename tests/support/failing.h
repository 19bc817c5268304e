// Makes one of the library's calls to the system fail. The tests are linked so that they pass here.
#pragma once
#include <stdbool.h>

typedef enum {
    FAIL_ALLOCATION,
    FAIL_WRITING, ///< Making folders and threads, and writing and renaming files.
} failure_kind;

/// Lets so many calls pass, and fails the next.
void fail_after(failure_kind kind, long calls);

/// Ends the above, and tells whether a call failed.
bool stop_failing(void);
