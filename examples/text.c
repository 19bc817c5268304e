// Fonts and formulas, as a PDF that is made in memory: ./text >text.pdf
#include <stdio.h>
#include <tempera/renderer.h>

#define TEXT(...) TEMPERA_DEF(text_style, .align = TEMPERA_ALIGN_CENTER, __VA_ARGS__)

static void draw(tempera_canvas *c)
{
    const char *formula =
        "\\int_{-\\infty}^{\\infty} e^{-x^2} \\, dx = \\textcolor{#2f6fde}{\\sqrt{\\pi}}";
    const tempera_text_style *display =
        TEXT(.size = 40, .syntax = TEMPERA_SYNTAX_TEX, .valign = TEMPERA_VALIGN_MIDDLE);
    tempera_vec2 middle = {320, 170}, low, high;
    tempera_canvas_measure_text(c, formula, display, &low, &high);
    tempera_canvas_add_rect(c, middle, (tempera_vec2){high.x - low.x + 64, high.y - low.y + 40}, 0,
                            TEMPERA_DEF(style, .fill = 0xFFEDF2FD, .corner_radius = 14));
    tempera_canvas_add_text(c, formula, middle, display);
    tempera_canvas_add_text(c, "The Gaussian integral", (tempera_vec2){320, 66},
                            TEXT(.font = "serif", .size = 30, .bold = true));
    tempera_canvas_add_text(c,
                            "Square it and pass to \\textit{polar coordinates}, where $dx \\, dy$ "
                            "becomes $r \\, dr \\, d\\theta$ and the integral is easy.",
                            (tempera_vec2){320, 286},
                            TEXT(.font = "Latin Modern", .size = 22, .wrap = 480));
}

int main(void)
{
    tempera_report *report;
    tempera_canvas *canvas = NULL;
    uint8_t *pdf = NULL;
    size_t size = 0;
    tempera_status status = tempera_report_create(&report);
    if (status == TEMPERA_OK)
        status = tempera_canvas_create(TEMPERA_DEF(canvas_def, 640, 360), &canvas, report);
    if (status == TEMPERA_OK) {
        draw(canvas);
        status = tempera_canvas_encode(canvas, TEMPERA_FORMAT_PDF, &pdf, &size, report);
    }
    bool is_written = status == TEMPERA_OK && fwrite(pdf, 1, size, stdout) == size;
    for (size_t i = 0; i < tempera_report_count(report); i++)
        fprintf(stderr, "%s\n", tempera_report_message(report, i));
    tempera_free(pdf);
    tempera_canvas_destroy(canvas);
    tempera_report_destroy(report);
    return !is_written;
}
