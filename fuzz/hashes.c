// Any bytes as a file of pixel hashes. What is accepted must be written and read back unchanged.
#include "jobs/check/hashes.h"

#include <string.h>

#include "fuzz/fuzz.h"

static bool rewrite(const char *text, size_t size, buffer *out)
{
    tempera_report *report = fuzz_begin();
    hash_file file = {0};
    source_text source = {.name = "hashes.txt", .text = text, .size = size};
    tempera_status status = hashes_parse(source, &file, report);
    if (status == TEMPERA_OK)
        hashes_format(&file, out);
    hashes_free(&file);
    fuzz_end(status, report);
    return status == TEMPERA_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    buffer first = {0}, second = {0};
    if (rewrite((const char *)bytes, size, &first))
        fuzz_require(rewrite(first.bytes, first.size, &second) &&
                     strcmp(first.bytes, second.bytes) == 0);
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}
