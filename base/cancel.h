// Lets long work learn that nobody wants its result any more.
#pragma once
#include <tempera/base.h>

/// Zeroed, it never cancels.
typedef struct {
    bool (*is_wanted)(const void *context); ///< Any thread may call it. It costs about 50 ns.
    const void *context;
} cancel_poll;

/// For work to ask every few milliseconds.
static inline tempera_status cancel_check(cancel_poll poll)
{
    return !poll.is_wanted || poll.is_wanted(poll.context) ? TEMPERA_OK : TEMPERA_CANCELLED;
}
