// Any bytes as a file of pixel hashes. What is accepted must be written and read back unchanged.
#include "jobs/check/hashes.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool rewrite(const char *text, size_t size, buffer *out)
{
    tempera_report *report;
    hash_file file = {0};
    bool is_valid = tempera_report_create(&report) == TEMPERA_OK &&
                    hashes_parse((source_text){.name = "hashes.txt", .text = text, .size = size},
                                 &file, report) == TEMPERA_OK;
    if (is_valid)
        hashes_format(&file, out);
    hashes_free(&file);
    tempera_report_destroy(report);
    return is_valid;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    buffer first = {0}, second = {0};
    if (rewrite((const char *)bytes, size, &first) &&
        (!rewrite(first.bytes, first.size, &second) || strcmp(first.bytes, second.bytes) != 0))
        abort();
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}
