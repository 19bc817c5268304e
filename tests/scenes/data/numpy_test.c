// NumPy wrote the files in fuzz/seeds/npy.
#include <criterion/criterion.h>
#include <stdio.h>
#include <unistd.h>
#include <zip.h>

#include "scenes/data/numpy_file.h"
#include "tests/support/failing.h"
#include "tests/support/scenes.h"

TestSuite(numpy, .init = enter_scratch_folder);

static const char *shown(const char *file, const char *fields)
{
    const char *scene = format_text(
        "data: {d: '%s'}\nframes: 2\noverlay: [text: {id: a, text: \"%s\"}]", file, fields);
    LOAD_SCENE(scene);
    return scene_text("a", 1);
}

Test(numpy, arrays_of_each_order_and_type)
{
    cr_expect_str_eq(shown(project_path("fuzz/seeds/npy/fortran.npy"), "{d}"),
                     "[[[-3, -2], [-1, 0], [1, 2]], [[3, 4], [5, 6], [7, 8]]]");
    cr_expect_str_eq(
        shown(project_path("fuzz/seeds/npy/fields.npy"), "{d.h} {d.p} {d.s} {d.t} {d.z[0]} {d.b}"),
        "[1.5, nan] [[1, 255], [3, 4]] [é, ab] [2024-03-31T12:00:00.250, NaT] [1, 2] [1, 0]");
}

Test(numpy, an_archive_is_a_record_whose_arrays_are_judged_when_used)
{
    cr_assert_eq(symlink(project_path("fuzz/seeds/npy/arrays.npz"), "a.npz"), 0);
    cr_expect_str_eq(
        shown("a.npz",
              "{d.scalar} {d.month[0]} {len(d.empty)} {len(d.big)} {max(d.big[38 + frame][99])}"),
        "2.5 1969-11-01 0 40 7");
    ASSERT_HOLDS(ERRORS_OF("data: {d: a.npz}\nframes: len(d.objects)"),
                 "a.npz/objects.npy: the array holds pickled");
}

/// Writes the 128 bytes of a.npy's header. The caller adds the data, and closes the file.
static FILE *begin_array(const char *type, const char *shape)
{
    FILE *file = fopen("a.npy", "wb");
    fprintf(file, "\x93NUMPY\1%c\x76%c%-117s\n", 0, 0,
            format_text("{'descr': '%s', 'fortran_order': False, 'shape': %s}", type, shape));
    return file;
}

Test(numpy, bytes_that_are_not_utf8_do_not_vanish)
{
    FILE *file = begin_array("|S4", "(1,)");
    fputs("caf\xE9", file);
    fclose(file);
    cr_expect_str_eq(shown("a.npy", "{d[0]}"), "caf\uFFFD");
}

/// Of bytes, which are all zero but for a 9 at the end.
static void write_array(const char *shape, long count)
{
    FILE *file = begin_array("|u1", shape);
    fseek(file, 128 + count - 1, SEEK_SET);
    fputc(9, file);
    fclose(file);
}

Test(numpy, only_what_a_frame_needs_is_loaded)
{
    // As values, the whole would pass the limit of an expression's memory.
    write_array("(2000, 5000, 2)", 20000000);
    cr_expect_str_eq(shown("a.npy", "{len(d)} {d[1998 + frame][4999]} {sum(d[1999].y)}"),
                     "2000 [0, 9] 9");
    LOAD_SCENE("data: {d: a.npy}\nvars: {all: d, last: 'all[1999]'}\n"
               "overlay: [polygon: {points: last}, text: {id: a, text: '{len(all[frame])}'}]");
    cr_expect_str_eq(scene_text("a", 0), "5000");
    ASSERT_HOLDS(ERRORS_OF("data: {d: a.npy}\nframes: len(d * 2)"), "index it first");
    ASSERT_HOLDS(ERRORS_OF("data: {d: a.npy}\nframes: len(d[2000])"), "out of range");
    write_array("(2000, 5000, 2)", 100);
    ASSERT_HOLDS(ERRORS_OF("data: {d: a.npy}"), "a.npy: the file is cut short");
}

static tempera_status read_in_place(void *path)
{
    numpy_file opened = {0};
    arena pool = {0};
    value read;
    tempera_status status = numpy_file_read(&opened, path, NO_PLACE, &pool, &read, NULL);
    cr_assert_not(opened.unpacked);
    numpy_file_close(&opened);
    arena_free(&pool);
    return status;
}

Test(numpy, a_stored_array_is_read_where_it_lies)
{
    write_array("(1000, 1000)", 1000000);
    zip_t *zip = zip_open("a.npz", ZIP_CREATE, NULL);
    for (zip_uint64_t i = 0; i < 2; i++) {
        zip_file_add(zip, i ? "b.npy" : "a.npy", zip_source_file(zip, "a.npy", 0, -1), 0);
        zip_set_file_compression(zip, i, ZIP_CM_STORE, 0);
    }
    cr_assert_eq(zip_close(zip), 0);
    cr_expect_str_eq(shown("a.npz", "{d.b[999][998 + frame]}"), "9");
    fail_each_allocation(read_in_place, "a.npz");
}
