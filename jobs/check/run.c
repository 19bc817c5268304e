#include "jobs/check/run.h"

#include <string.h>

#include "base/status.h"

tempera_status finding_fail(finding *frame, const char *format, ...)
{
    buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&words, format, arguments);
    va_end(arguments);
    frame->problem = words.failed ? NULL : strdup(words.bytes);
    buffer_free(&words);
    return status_of_memory(frame->problem);
}

tempera_status finding_fail_missing(finding *frame)
{
    return finding_fail(frame, "has no reference");
}

tempera_status finding_fail_size(finding *frame, int32_t expected_width, int32_t expected_height)
{
    return finding_fail(frame, "is %d by %d, but its reference is %d by %d", frame->hash.width,
                        frame->hash.height, expected_width, expected_height);
}
