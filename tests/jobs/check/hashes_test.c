#include "jobs/check/hashes.h"

#include <zlib.h>

#include "tests/support/program.h"

#define ENTRY "00112233aabbccdd 640x480 my scene/é 1.png"

static tempera_status parse(const char *text, size_t size, hash_file *out, tempera_report *report)
{
    return hashes_parse((source_text){.name = "h.txt", .text = text, .size = size}, out, report);
}

Test(hashes, a_hash_is_the_two_checksums_of_zlib)
{
    uint8_t pixels[] = {1, 2, 3, 4, 9, 9, 9, 0}, counted[] = {1, 2, 3, 4, 0, 0, 0, 0};
    pixel_hash hash = pixel_hash_of(&(bitmap){pixels, 2, 1});
    cr_assert_eq(hash.bits, crc32(0, counted, 8) << 32 | adler32(1, counted, 8));
}

Test(hashes, files_are_read_as_editors_save_them)
{
    static const uint16_t wide[] = u"\uFEFFtempera-hashes 1\r\n" ENTRY "\r\n";
    const char *const texts[] = {
        "tempera-hashes 1\n" ENTRY,
        "\xEF\xBB\xBFtempera-hashes 1\r\n" ENTRY "\r\n\r\n",
        "tempera-hashes 1\r" ENTRY "\r",
        "\n  tempera-hashes\t1 \n\n 00112233AABBCCDD\t640X480   my scene/é 1.png \t\n",
        (const char *)wide,
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        hash_file file = {0};
        buffer written = {0};
        size_t size = texts[i] == (const char *)wide ? sizeof wide - 2 : strlen(texts[i]);
        cr_assert_eq(parse(texts[i], size, &file, NULL), TEMPERA_OK, "case %zu", i);
        cr_assert_eq(hashes_find(&file, "my scene/é 1.png")->hash.bits, 0x00112233aabbccdd);
        hashes_format(&file, &written);
        cr_assert_str_eq(written.bytes, "tempera-hashes 1\n" ENTRY "\n");
        buffer_free(&written);
        hashes_free(&file);
    }
}

Test(hashes, writing_sorts_the_lines_and_keeps_the_comments)
{
    const char *text =
        "# why\ntempera-hashes 1\n0000000000000002 1x1 b/a\n0000000000000001 1x1 a/b";
    hash_file file = {0};
    buffer written = {0};
    cr_assert_eq(parse(text, strlen(text), &file, NULL), TEMPERA_OK);
    hashes_format(&file, &written);
    cr_assert_str_eq(written.bytes, "tempera-hashes 1\n# why\n0000000000000001 1x1 a/b\n"
                                    "0000000000000002 1x1 b/a\n");
    buffer_free(&written);
    hashes_free(&file);
}

Test(hashes, errors_name_their_place)
{
    const char *const cases[][2] = {
        {ENTRY, "h.txt:1:1: this is not a file of pixel hashes"},
        {"tempera-hashes 2", "version 2"},
        {"tempera-hashes 1\r\n<<<<<<< HEAD", "h.txt:2:1: expected a hash"},
        {"tempera-hashes 1\n00112233aabbccdd0 1x1 a/b", "h.txt:2:17: expected a hash"},
        {"tempera-hashes 1\n00112233aabbccdd 99999999999x1 a/b", "expected a size"},
        {"tempera-hashes 1\n00112233aabbccdd 1x1", "expected a size"},
        {"tempera-hashes 1\n00112233aabbccdd 1x1 b", "h.txt:2:22: expected a name"},
        {"tempera-hashes 1\n" ENTRY "\n" ENTRY,
         "h.txt:3:1: this frame has a hash already, on line 2"},
        {"tempera-hashes 1\n\xE9", "UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tempera_report *report = empty_report();
        hash_file file = {0};
        cr_assert_eq(parse(cases[i][0], strlen(cases[i][0]), &file, report), TEMPERA_BAD_INPUT);
        ASSERT_HOLDS(tempera_report_message(report, 0), cases[i][1]);
        hashes_free(&file);
    }
}

Test(hashes, a_file_past_the_limit_is_refused, .init = enter_sample_folder)
{
    const char *line = "truncate -s 129M h.txt; tempera check scene.yaml --against h.txt";
    ASSERT_HOLDS(expect_shell(2, "%s", line).err, "128 MiB");
}
