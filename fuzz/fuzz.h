// What the libFuzzer targets share.
#pragma once
#include <stdlib.h>
#include <tempera/base.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void fuzz_require(bool holds)
{
    if (!holds)
        abort();
}

static inline tempera_report *fuzz_begin(void)
{
    tempera_report *report;
    fuzz_require(tempera_report_create(&report) == TEMPERA_OK);
    return report;
}

/// Any input is either taken, or refused with a message.
static inline int fuzz_end(tempera_status status, tempera_report *report)
{
    fuzz_require(status == TEMPERA_OK ||
                 (status == TEMPERA_BAD_INPUT && tempera_report_count(report)));
    tempera_report_destroy(report);
    return 0;
}
