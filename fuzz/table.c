// Any bytes as a data file, CSV and JSON: they are read, or refused with a message.
#include <stdlib.h>

#include "scenes/data/data.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void read_as(const char *path, const uint8_t *bytes, size_t size)
{
    tempera_report *report;
    if (tempera_report_create(&report) != TEMPERA_OK)
        return;
    arena pool = {0};
    value parsed;
    tempera_status status = data_parse(path, (const char *)bytes, size, &pool, &parsed, report);
    if (status != TEMPERA_OK && (status != TEMPERA_BAD_INPUT || tempera_report_count(report) == 0))
        abort();
    arena_free(&pool);
    tempera_report_destroy(report);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    read_as("data.csv", bytes, size);
    read_as("data.json", bytes, size);
    return 0;
}
