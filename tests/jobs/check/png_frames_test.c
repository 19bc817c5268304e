// PNG files that are put together chunk by chunk, checked against each other and against hashes.
#include <lcms2.h>
#include <zlib.h>

#include "base/file_draft.h"
#include "renderer/codec/png_chunks.h"
#include "tests/support/program.h"

TestSuite(png_frames, .init = enter_sample_folder);

#define BYTES(text) text, sizeof(text) - 1

static buffer file;

static void chunk(const char *name, const void *data, size_t size)
{
    png_append_chunk(&file, name, data, size);
}

static void compressed_chunk(const char *name, const char *prefix, size_t prefix_size,
                             const void *data, size_t size)
{
    uint8_t packed[4096];
    uLongf packed_size = sizeof packed - prefix_size;
    memcpy(packed, prefix, prefix_size);
    cr_assert_eq(compress2(packed + prefix_size, &packed_size, data, size, 0), Z_OK);
    chunk(name, packed, prefix_size + packed_size);
}

/// Of 2 by 1 RGBA pixels.
static void start(char bits)
{
    buffer_append_text(&file, "\x89PNG\r\n\x1A\n");
    chunk("IHDR", (char[13]){0, 0, 0, 2, 0, 0, 0, 1, bits, 6}, 13);
}

static void pixels(const char *row, size_t size)
{
    compressed_chunk("IDAT", "", 0, row, size);
}

static void end(const char *path)
{
    chunk("IEND", NULL, 0);
    cr_assert_eq(file_write_buffer(path, &file, NULL), TEMPERA_OK);
}

/// Returns the summary of checking new/ against old/. A file of old/'s hashes must agree.
static const char *expect_check(int status)
{
    SHELL("rm -rf copy hashes.txt; mkdir copy; cp -r old copy/new; "
          "tempera check copy/new --against hashes.txt --update");
    expect_shell(status, "tempera check new --against hashes.txt");
    return expect_shell(status, "tempera check new --against old --report report").out;
}

#define ROW "\0\x37\x37\x37\xFF\x10\x80\x20\xFF"

Test(png_frames, all_16_bits_count)
{
    start(8), pixels(BYTES(ROW)), end("old/a.png");
    char deep[] = "\0\x37\x37\x37\x37\x37\x37\xFF\xFF\x10\x10\x80\x80\x20\x20\xFF\xFF";
    start(16), pixels(BYTES(deep)), end("new/a.png");
    expect_check(0);
    deep[2]++;
    start(16), pixels(BYTES(deep)), end("new/a.png");
    ASSERT_HOLDS(expect_check(1), "1 pixel, by up to 1 of 65535");
    SHELL("tempera check new --against old --max-channel 1");
}

static void write_with_profile(cmsHPROFILE profile)
{
    uint8_t bytes[2048];
    cmsUInt32Number size = sizeof bytes;
    cr_assert(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    start(8), compressed_chunk("iCCP", BYTES("a\0\0"), bytes, size);
    pixels(BYTES(ROW)), end("new/a.png");
}

Test(png_frames, what_the_values_mean_counts)
{
    start(8), pixels(BYTES(ROW)), end("old/a.png");
    const struct {
        const char *name, *data;
        size_t size;
        int status;
    } cases[] = {
        {"sRGB", BYTES("\0"), 0},
        {"cICP", BYTES("\1\15\0\1"), 0},
        {"gAMA", BYTES("\0\x01\x86\xA0"), 1},
        {"cHRM", // BT.2020's primaries.
         BYTES("\0\0\x7A\x26\0\0\x80\x84\0\1\x14\x90\0\0\x72\x10"
               "\0\0\x42\x68\0\1\x37\x54\0\0\x33\x2C\0\0\x11\xF8"),
         1},
        {"cICP", BYTES("\14\15\0\1"), 1},
        {"eXIf", BYTES("MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\3\0\0\0\0\0\0"), 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start(8), chunk(cases[i].name, cases[i].data, cases[i].size);
        pixels(BYTES(ROW)), end("new/a.png");
        expect_check(cases[i].status);
    }
    write_with_profile(cmsCreate_sRGBProfile());
    expect_check(0);

    cmsToneCurve *curve = cmsBuildGamma(NULL, 2.2);
    cmsCIExyYTRIPLE wide = {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
    write_with_profile(cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.329, 1}, &wide,
                                           (cmsToneCurve *[]){curve, curve, curve}));
    cmsFreeToneCurve(curve);
    ASSERT_HOLDS(expect_check(1), "colour profile");
}

typedef struct {
    const char *row;
    char left, width, delay, disposal, blends;
} frame;

static void write_animation(const char *path, const frame *frames, char count)
{
    start(8), chunk("acTL", (char[8]){0, 0, 0, count}, 8);
    for (char i = 0, sequence = 0; i < count; i++) {
        frame each = frames[(int)i];
        chunk("fcTL",
              (char[26]){[3] = sequence++,
                         [7] = each.width,
                         [11] = 1,
                         [15] = each.left,
                         [21] = each.delay,
                         [24] = each.disposal,
                         each.blends},
              26);
        compressed_chunk(i ? "fdAT" : "IDAT", (char[4]){[3] = i ? sequence++ : 0}, i ? 4 : 0,
                         each.row, 1 + 4 * (size_t)each.width);
    }
    end(path);
}

#define RED "\xFF\0\0\xFF"
#define BLUE "\0\0\xFF\xFF"
#define CLEAR "\0\0\0\0"

Test(png_frames, every_frame_of_an_animation_counts_however_it_is_packed)
{
    frame whole[] = {{"\0" RED RED, 0, 2, 5},
                     {"\0" RED "\xCC\0\x33\xFF", 0, 2, 5},
                     {"\0" BLUE RED, 0, 2, 5},
                     {"\0" CLEAR RED, 0, 2, 5}};
    // A fifth of blue over red, which is then taken back; and blue, which is then cleared.
    frame packed[] = {whole[0],
                      {"\0\0\0\xFF\x33", 1, 1, 5, .disposal = 2, .blends = 1},
                      {"\0" BLUE, 0, 1, 5, .disposal = 1},
                      {"\0" CLEAR CLEAR, 0, 2, 5, .blends = 1}};
    write_animation("old/a.png", whole, 4);
    write_animation("new/a.png", packed, 4);
    expect_check(0);

    write_animation("new/a.png", packed, 3);
    ASSERT_HOLDS(expect_check(1), "has 3 animated frames, but its reference has 4");
    packed[3].delay = 6;
    write_animation("new/a.png", packed, 4);
    ASSERT_HOLDS(expect_check(1), "shows frame 3 for 0.06 s");
    packed[2].row = "\0" RED;
    write_animation("new/a.png", packed, 4);
    ASSERT_HOLDS(expect_check(1), "1 pixel, by up to 255 of 255, in frame 2");

    packed[1].left = 2;
    write_animation("new/a.png", packed, 4);
    ASSERT_HOLDS(expect_shell(2, "tempera check new --against old").err, "outside the picture");
    ASSERT_HOLDS(expect_shell(1, "tempera check old --against new").out, "a broken reference");
}
