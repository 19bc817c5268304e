#include "base/status.h"

#include <string.h>

const char *tempera_version(void)
{
    return TEMPERA_VERSION;
}

const char *tempera_status_text(tempera_status status)
{
    switch (status) {
    case TEMPERA_OK:
        return "done";
    case TEMPERA_BAD_INPUT:
        return "bad input";
    case TEMPERA_NO_MEMORY:
        return "out of memory";
    case TEMPERA_SYSTEM_ERROR:
        return "the system failed";
    case TEMPERA_CANCELLED:
        return "cancelled";
    }
    return "unknown status";
}

void definition_copy(void *ours, size_t our_size, const void *given)
{
    memset(ours, 0, our_size);
    if (!given)
        return;
    size_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    memcpy(ours, given, given_size < our_size ? given_size : our_size);
}
