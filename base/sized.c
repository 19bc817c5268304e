#include "base/sized.h"

#include <string.h>

#include "base/report.h"

static size_t size_of(const void *given)
{
    size_t size = 0;
    if (given)
        memcpy(&size, given, sizeof size);
    return size;
}

static void copy_and_pad(void *to, size_t to_size, const void *from, size_t from_size)
{
    memset(to, 0, to_size);
    if (from_size)
        memcpy(to, from, from_size < to_size ? from_size : to_size);
}

void definition_copy(void *ours, size_t our_size, const void *given)
{
    copy_and_pad(ours, our_size, given, size_of(given));
}

static tempera_status definition_check(const void *given, tempera_report *report)
{
    if (!given || size_of(given) > sizeof(size_t))
        return TEMPERA_OK;
    report_error(report, NO_PLACE, "struct_size is not set");
    return report_hint(report, "set it to the sizeof of the struct");
}

tempera_status definition_read(void *ours, size_t our_size, const void *given,
                               tempera_report *report)
{
    definition_copy(ours, our_size, given);
    return definition_check(given, report);
}

bool result_deliver(void *out, const void *ours, size_t our_size)
{
    size_t size = size_of(out);
    if (size <= sizeof size)
        return false;
    copy_and_pad(out, size, ours, our_size);
    memcpy(out, &size, sizeof size);
    return true;
}
