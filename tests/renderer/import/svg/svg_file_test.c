#include "renderer/import/svg/svg_file.h"

#include <criterion/criterion.h>
#include <unistd.h>

#include "renderer/image/pixels.h"
#include "renderer/import/png_reader.h"
#include "tests/support/failing.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

TestSuite(svg_file, .init = enter_scratch_folder);

#define SCENE(keys) "size: [100, 100]\noverlay: [image: {file: a.svg, at: [50, 50]" keys "}]"

static void write_svg(const char *body)
{
    write_text(
        "a.svg",
        format_text("<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>\n%s</svg>",
                    body));
}

Test(svg_file, is_drawn_as_librsvg_draws_it)
{
    static const char *const bodies[] = {
        "<style>/* a */ g > .a, #b {fill: hsl(200, 60%, 40%) !important} [rx] {stroke: #000}"
        "@media print {* {fill: red}}</style><g transform='rotate(10 50 50)'><rect class='x a' "
        "x='10' y='10' "
        "width='40%' height='5mm' rx='20' ry='8' style='fill:red'/></g><ellipse id='b' cx='25' "
        "cy='25' rx='9' "
        "ry='12' stroke-width='6' transform='matrix(2 0 .5 1 -10 45)' paint-order='stroke'/>",
        "<marker id='m' orient='auto-start-reverse' refX='2' refY='2' markerWidth='4' "
        "markerHeight='4'><path "
        "d='M0 0l4 2-4 2z' fill='context-stroke'/></marker><path d='M20 40q30-30 30 10t30 10' "
        "fill='none' "
        "stroke='rgb(80%,0%,20%)' stroke-width='4' marker-start='url(#m)' marker-mid='url(#m)' "
        "marker-end='url(#m)'/>",
        "<linearGradient id='a'><stop stop-color='gold'/><stop offset='90%' "
        "style='stop-color:navy'/></linearGradient>"
        "<linearGradient id='b' href='#a' gradientUnits='userSpaceOnUse' x2='20' "
        "spreadMethod='reflect' "
        "gradientTransform='rotate(30)'/><radialGradient id='c' href='#a' fx='.3'/><rect "
        "width='50' height='90' "
        "fill='url(#b)'/><circle cx='75' cy='50' r='22' fill='url(#c)' stroke='url(#gone) red'/>",
        "<pattern id='d' width='20' height='20' patternUnits='userSpaceOnUse'><circle cx='10' "
        "cy='10' r='8' "
        "fill='teal'/></pattern><clipPath id='e' clipPathUnits='objectBoundingBox'><circle cx='.5' "
        "cy='.5' "
        "r='.5'/></clipPath><g clip-path='url(#e)' opacity='.7'><rect x='5' width='90' height='80' "
        "fill='url(#d)'/></g>",
        "<symbol id='s' viewBox='0 0 10 10'><polygon points='0,9 9,9 2,1 5,10 8,0' "
        "fill-rule='evenodd' "
        "fill='currentColor'/></symbol><use href='#s' x='10' width='80' height='60' "
        "color='teal'/><svg y='60' "
        "height='30' viewBox='0 0 4 4' preserveAspectRatio='xMinYMax slice'><circle cx='2' cy='2' "
        "r='2'/></svg>"
        "<rect width='99' height='99' display='none'/>",
        "<linearGradient id='a'><stop stop-color='gold'/></linearGradient><linearGradient id='b' "
        "href='#a'><title>b</title></linearGradient><rect width='1in' height='9pt' fill='url(#b)'/>"
        "<path transform='scale(100 50)' d='M0 1H1' stroke='red' stroke-width='.2' "
        "stroke-dasharray='.04'/>",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        write_svg(bodies[i]);
        SHELL("rsvg-convert -b white -o a.png a.svg");
        bitmap expected;
        cr_assert_eq(bitmap_read_png("a.png", NO_PLACE, &expected, NULL), TEMPERA_OK);
        LOAD_SCENE(SCENE(""));
        const uint8_t *pixels = scene_pixels(0);
        int far = 0;
        for (size_t at = 0; at < bitmap_size(&expected); at++)
            far += abs(pixels[at] - expected.pixels[at]) > 48;
        cr_expect_lt(far, 30, "picture %zu has %d values far from librsvg's", i, far);
        free(expected.pixels);
    }
}

Test(svg_file, a_clip_is_the_union_of_its_shapes_however_they_wind)
{
    write_svg(
        "<clipPath id='c'><path d='M0 0H60V60H0z'/><path d='M40 40V99Q99 99 99 40z'/></clipPath>"
        "<rect width='100' height='100' clip-path='url(#c)'/>");
    LOAD_SCENE(SCENE(""));
    cr_expect(scene_pixel(0, 50, 50) == 0xFF000000 && scene_pixel(0, 70, 70) == 0xFF000000);
    cr_expect_eq(scene_pixel(0, 70, 20), 0xFFFFFFFF);
}

Test(svg_file, has_its_own_size_and_is_cut_off_there)
{
    write_text(
        "a.svg",
        "<svg width='30pt' viewBox='0 0 2 1'><rect x='-9' y='-9' width='99' height='99'/></svg>");
    LOAD_SCENE("background: transparent\n" SCENE(""));
    cr_expect_float_eq(scene_coverage(0), 40 * 20, 1);
    LOAD_SCENE("background: transparent\n" SCENE(", height: 10, fill: red, opacity: 0.5"));
    cr_expect_float_eq(scene_coverage(0), 20 * 10 / 2.0, 1);
    cr_expect_eq(scene_pixel(0, 50, 50), 0x80FF0000);
}

Test(svg_file, text_is_placed_by_its_anchor_and_its_lists)
{
    cr_assert_eq(symlink(project_path("fuzz/seeds/svg/font.svg"), "a.svg"), 0);
    LOAD_SCENE("background: transparent\n" SCENE(""));
    cr_expect(scene_pixel(0, 10, 40) && !scene_pixel(0, 30, 40) && scene_pixel(0, 50, 40));
    unlink("a.svg");
    write_svg("<text x='90' y='40' text-anchor='end' font-size='30'>\n H<tspan>H </tspan>\n</text>"
              "<text x='5 50' y='90' dy='0 -9' font-size='30'>HH</text>");
    LOAD_SCENE("background: transparent\n" SCENE(""));
    // In DejaVu Sans, an H is 0.75 em wide, and its stems are from 0.1 to 0.2 em inside that.
    cr_expect(scene_pixel(0, 85, 25) && scene_pixel(0, 49, 25) && !scene_pixel(0, 40, 25));
    cr_expect(scene_pixel(0, 9, 88) && scene_pixel(0, 54, 79) && !scene_pixel(0, 54, 88));
    write_text("scene.yaml", SCENE(""));
    SHELL("tempera render scene.yaml -o out.svg");
    cr_expect_null(strstr(read_bytes("out.svg", NULL), "<image"), "it stays vectors");
}

// In DejaVu Sans, an H is 0.75 em wide, and its stems are from 0.1 to 0.2 em inside that.
Test(svg_file, text_is_fitted_to_its_length_and_a_span_fades)
{
    write_svg("<g font-size='30'><text x='50' y='40' text-anchor='middle' textLength='90'>H</text>"
              "<text x='5' y='90'><tspan textLength='45'>H</tspan><tspan opacity='0.5'>H</tspan>"
              "</text></g>");
    LOAD_SCENE("background: transparent\n" SCENE(""));
    cr_expect(!scene_pixel(0, 15, 22) && scene_pixel(0, 18, 22) && scene_pixel(0, 27, 22));
    cr_expect(!scene_pixel(0, 50, 22) && scene_pixel(0, 82, 22) && !scene_pixel(0, 85, 22));
    cr_expect_eq(scene_pixel(0, 13, 72), 0xFF000000);
    cr_expect_eq(scene_pixel(0, 54, 72), 0x80000000);
}

Test(svg_file, percentages_in_a_transform_are_of_the_viewport_or_of_one)
{
    write_svg("<rect width='40' height='40' style='transform: translate(50%, 20%) scale(50%)'/>");
    LOAD_SCENE("background: transparent\n" SCENE(""));
    cr_expect(scene_pixel(0, 50, 20) && scene_pixel(0, 69, 39));
    cr_expect(!scene_pixel(0, 49, 20) && !scene_pixel(0, 50, 19) && !scene_pixel(0, 70, 39));
}

Test(svg_file, text_takes_the_nearest_built_in_font)
{
    write_svg("<text y='20' font-size='20'>iiiiiiii</text>"
              "<text y='50' font-size='20' font-family='Nope, \"Courier New\"'>iiiiiiii</text>");
    LOAD_SCENE("background: transparent\n" SCENE(""));
    cr_expect(scene_pixel(0, 90, 45), "each letter of DejaVu Sans Mono is 0.6 em wide");
}

Test(svg_file, what_cannot_be_drawn_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"<foreignObject/>", "a.svg:2:1: Tempera cannot draw <foreignObject>"},
        {"<rect filter='url(#f)'/>", "the <filter> on this <rect>"},
        {"<g style='mask:url(#m)'/>", "the <mask> on this <g>"},
        {"<text><textPath>a</textPath></text>", "<textPath>"},
        {"<path d='M0 0L1'/>", "this path's data"},
        {"<circle r='1' fill='reddish'/>", "the fill 'reddish' is no colour"},
        {"<g transform='spin(3)'/>", "this transform cannot be read"},
        {"<g style='transform:scale(2);transform-box:fill-box'/>", "the transform-box"},
        {"<clipPath id='c' clip-rule='evenodd'><circle r='9'/><circle r='5'/></clipPath>"
         "<g clip-path='url(#c)'/>",
         "an evenodd clip-rule"},
        {"<use href='other.svg#a'/>", "a link to another file"},
        {"<image href='https://example.invalid/a.png'/>", "is not fetched"},
        {"<image href='a/../../a.png'/>", "outside the picture's folder"},
        {"<g id='a'><use href='#a'/></g>", "draws itself"},
        {"<clipPath id='c' clip-path='url(#c)'/><g clip-path='url(#c)'/>",
         "nest deeper than the limit"},
        {"<g>", "this is not valid XML"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_svg(cases[i][0]);
        ASSERT_HOLDS(ERRORS_OF(SCENE("")), cases[i][1]);
    }
    write_svg("<script>alert(1)</script><defs><filter/></defs><x:y "
              "xmlns:x='editor'><foreignObject/></x:y>");
    LOAD_SCENE(SCENE(""));
}

Test(svg_file, repeats_and_entities_have_limits)
{
    buffer uses = {0}, entities = {0};
    buffer_append_text(&uses, "<defs><g id='0'/>");
    buffer_append_text(&entities,
                       "<!DOCTYPE svg [<!ENTITY e0 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'>");
    for (int i = 0; i < 40; i++) {
        buffer_format(&uses, "<g id='%d'><use href='#%d'/><use href='#%d'/></g>", i + 1, i, i);
        buffer_format(&entities, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    }
    buffer_append_text(&uses, "</defs><use href='#40'/>");
    buffer_append_text(&entities, "]><svg><text>&e40;</text></svg>");
    write_svg(uses.bytes);
    ASSERT_HOLDS(ERRORS_OF(SCENE("")), "with its repeats written out");
    write_text("a.svg", entities.bytes);
    ASSERT_HOLDS(ERRORS_OF(SCENE("")), "amplification");
    buffer_free(&uses);
    buffer_free(&entities);
}

static tempera_status read_and_paint(void *file)
{
    svg_picture picture = {0};
    display_list list = {0};
    display_list_begin(&list, 100, 100, 0);
    tempera_status status = svg_file_read(file, &picture);
    if (status == TEMPERA_OK)
        status = svg_picture_paint(&picture, &list, &TRANSFORM2_IDENTITY, BLACK, 1);
    display_list_free(&list);
    svg_picture_free(&picture);
    return status;
}

Test(svg_file, any_allocation_may_fail)
{
    static const char *const seeds[] = {"fuzz/seeds/svg/shapes.svg", "fuzz/seeds/svg/paints.svg",
                                        "fuzz/seeds/svg/font.svg"};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        svg_file file = {{"a.svg"}};
        file.source.text = read_bytes(project_path(seeds[i]), &file.source.size);
        fail_each_allocation(read_and_paint, &file);
    }
}
