// Passing a failure up to the caller.
#pragma once
#include <tempera/base.h>

/// Returns the call's status unless it is TEMPERA_OK. Only for functions with nothing to release.
#define TRY(call)                              \
    do {                                       \
        tempera_status tried_status_ = (call); \
        if (tried_status_ != TEMPERA_OK)       \
            return tried_status_;              \
    } while (0)

/// Turns the result of a call that can only run out of memory into a status.
static inline tempera_status status_of_memory(bool allocated)
{
    return allocated ? TEMPERA_OK : TEMPERA_NO_MEMORY;
}
