// The files are judged by qpdf and by how Poppler reads and draws them.
#include <criterion/criterion.h>

#include "renderer/import/png_reader.h"
#include "renderer/vector/pdf/pdf.h"
#include "tests/support/paintings.h"
#include "tests/support/program.h"

TestSuite(pdf, .init = enter_scratch_folder);

/// Poppler warns of a damaged file but still succeeds, so a warning counts as a failure.
static const char *output_of(const char *line)
{
    run_result run = SHELL("%s", line);
    cr_assert_str_empty(run.err, "%s: %s", line, run.err);
    return run.out;
}

enum {
    ZOOM = 4 ///< Poppler's antialiasing is coarse, so it draws larger.
};

/// Compares the first page with a picture, on white. Edges may differ, but few and not by much.
static void expect_like(const char *path, const bitmap *ours)
{
    output_of(format_text("qpdf --check %s", path));
    output_of(format_text("pdftoppm -r 384 -png -singlefile %s page", path));
    bitmap seen;
    cr_assert_eq(bitmap_read_png("page.png", NO_PLACE, &seen, NULL), TEMPERA_OK);
    cr_assert(seen.width == ZOOM * ours->width && seen.height == ZOOM * ours->height);
    double total = 0, worst = 0;
    int count = 4 * ours->width * ours->height;
    for (int i = 0; i < count; i++) {
        int x = i / 4 % ours->width * ZOOM, y = i / 4 / ours->width * ZOOM, sum = 0;
        for (int j = 0; j < ZOOM * ZOOM; j++)
            sum += seen.pixels[4 * ((y + j / ZOOM) * seen.width + x + j % ZOOM) + i % 4];
        double error = fabs((double)sum / (ZOOM * ZOOM) - ours->pixels[i]);
        total += error;
        worst = fmax(worst, error);
    }
    cr_expect(total / count < 1.5 && worst < 100, "mean %g, worst %g", total / count, worst);
    free(seen.pixels);
}

static void write_list(const char *path, const display_list *list)
{
    pdf_page *page;
    pdf_document document = {0};
    buffer file = {0};
    cr_assert(pdf_page_create(&page) == TEMPERA_OK && pdf_page_of_list(page, list) == TEMPERA_OK &&
              pdf_document_add(&document, page, &file) == TEMPERA_OK &&
              pdf_document_end(&document, NULL, &file) == TEMPERA_OK);
    write_bytes(path, file.bytes, file.size);
    buffer_free(&file);
    pdf_document_free(&document);
    pdf_page_destroy(page);
}

Test(pdf, paints_clips_and_groups_look_as_in_our_own_pixels)
{
    for (int is_faded = 0; is_faded < 2; is_faded++) {
        display_list list = {0};
        display_list_begin(&list, 120, 120, 0xFFFFFFFF);
        paint_begin_group(&list, NULL, is_faded ? 0.8 : 1);
        add_paint_sampler(&list);
        paint_end_group(&list);
        write_list("out.pdf", &list);
        bitmap ours = painting_of(&list);
        expect_like("out.pdf", &ours);
        free(ours.pixels);
        display_list_free(&list);
    }
}

static void render(const char *scene)
{
    write_text("scene.yaml", scene);
    SHELL("tempera render scene.yaml -o out.pdf -o %%d.png");
}

static void expect_like_the_png(void)
{
    bitmap ours;
    cr_assert_eq(bitmap_read_png("0.png", NO_PLACE, &ours, NULL), TEMPERA_OK);
    expect_like("out.pdf", &ours);
    free(ours.pixels);
}

Test(pdf, text_is_drawn_by_embedded_subsets_and_can_be_copied)
{
#define ROMAN "font: " LATIN_MODERN_FOLDER "/lm/lmroman10-regular.otf"
    render("size: [240, 120]\ntitle: \"(a) \\\\ \\U0001D6FC\"\noverlay:\n"
           "- text: {text: 'Office (AV) \\ q\u0301 \u2126\u03A9', at: [5, 22]}\n"
           "- text: {text: Roman office, at: [5, 50], " ROMAN "}\n"
           "- text: {text: Thickened, at: [5, 78], bold: true, " ROMAN "}\n"
           "- text: {text: Rainbow, at: [5, 106], fill: {gradient: plasma}}\n");
    expect_like_the_png();
    const char *text = output_of("pdftotext out.pdf -");
    ASSERT_HOLDS(text, "Office (AV) \\ q\u0301 \u2126\u03A9");
    ASSERT_HOLDS(text, "Roman office\nThickened\nRainbow");
    ASSERT_HOLDS(output_of("pdfinfo out.pdf"), "(a) \\ \U0001D6FC");
    const char *fonts = output_of("pdffonts out.pdf");
    ASSERT_HOLDS(fonts, "+DejaVuSans ");
    ASSERT_HOLDS(fonts, "+LMRoman10-Regular ");
    cr_assert_null(strstr(fonts, " no "), "%s", fonts);
}

Test(pdf, a_dense_mesh_that_rasters_draw_by_depth_is_in_painting_order)
{
    render("size: [120, 90]\nworld: [torus: {sides: 100, shading: flat}, box: {size: 1.2}]");
    expect_like_the_png();
}

static int lines_in(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

Test(pdf, each_frame_is_a_page_and_pages_share_what_is_equal)
{
    render("size: [96, 48]\nframes: 70\noverlay:\n- text: {text: Still, at: [5, 22]}\n"
           "- rect: {at: [floor(frame / 2), 30], fill: {gradient: [red, none]}}\n");
    output_of("qpdf --check out.pdf");
    const char *facts = output_of("pdfinfo out.pdf");
    ASSERT_HOLDS(facts, " 70\n");
    ASSERT_HOLDS(facts, "72 x 36 pts");
    cr_assert_eq(lines_in(output_of("pdffonts out.pdf")), 2 + 1);
    SHELL("tempera render scene.yaml -o one.pdf --jobs 1");
    cr_assert(files_are_equal("one.pdf", "out.pdf"));
    SHELL("tempera render scene.yaml --frames 3-4 -o p%%d.pdf");
    output_of("qpdf --check p4.pdf");
}

Test(pdf, a_sheet_of_cubes_fills_pages_with_each_algorithm_under_its_name)
{
    buffer rows = {0};
    buffer_append_text(&rows, "name,case,view\n");
    for (int i = 0; i < 12; i++)
        buffer_format(&rows, "case %d,(R U R' U')%d,plan\n", i, i + 1);
    write_text("cases.csv", rows.bytes);
    buffer_free(&rows);
    SHELL("tempera cube --batch cases.csv -o sheet.pdf --columns 2 --paper letter");
    output_of("qpdf --check sheet.pdf");
    ASSERT_HOLDS(output_of("pdfinfo sheet.pdf"), "612 x 792 pts");
    const char *text = output_of("pdftotext -raw sheet.pdf -");
    ASSERT_HOLDS(text, "case 0\n(R U R' U')1\n");
    ASSERT_HOLDS(text, "case 11\n(R U R' U')12\n2 / 2");
}
