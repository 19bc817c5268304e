// Fails each allocation and each write in turn. The library must give a status or the right result,
// and leave no part of a file; under the sanitizers, this also shows that it leaks nothing.
#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <tempera/jobs.h>

#include "base/file.h"
#include "base/random.h"
#include "tests/support/failing.h"
#include "tests/support/program.h"

typedef tempera_status task(const char *argument, tempera_report *report);

enum {
    MAX_FILES = 16
};

/// The files that a run with no failure writes, and how many of them the latest run left.
static struct {
    uint64_t hashes[MAX_FILES];
    size_t count, found;
    bool is_learning;
} right;

static int visit_result(const char *path, const struct stat *about, int type, struct FTW *where)
{
    (void)about;
    // A sequence's journal lists whole frames only, however many there are.
    if (type == FTW_F && !(path[where->base] == '.' && strstr(path, "journal"))) {
        buffer bytes = {0};
        cr_assert_eq(file_read(path, SIZE_MAX, NO_PLACE, &bytes, NULL), TEMPERA_OK);
        uint64_t hash = hash_name(bytes.bytes, bytes.size) ^ hash_name(path, strlen(path));
        buffer_free(&bytes);
        if (right.is_learning) {
            cr_assert_lt(right.count, MAX_FILES);
            right.hashes[right.count++] = hash;
        }
        size_t index = 0;
        while (index < right.count && right.hashes[index] != hash)
            index++;
        cr_assert_lt(index, right.count, "%s is not a right result", path);
        right.found++;
    }
    return remove(path);
}

/// Checks and removes what is in out/, and returns whether that was all of the results.
static bool take_results(bool is_learning)
{
    right.is_learning = is_learning;
    right.count = is_learning ? 0 : right.count;
    right.found = 0;
    nftw("out", visit_result, 8, FTW_DEPTH);
    return right.found == right.count;
}

static void fail_each(failure_kind kind, task *run, const char *argument)
{
    long calls = 0;
    for (bool has_failed = true; has_failed; calls++) {
        tempera_report *report = empty_report();
        fail_after(kind, calls);
        tempera_status status = run(argument, report);
        has_failed = stop_failing();
        tempera_status expected =
            kind == FAIL_ALLOCATION ? TEMPERA_NO_MEMORY : TEMPERA_SYSTEM_ERROR;
        bool is_whole = take_results(false);
        cr_assert(status == TEMPERA_OK ? is_whole : has_failed && status == expected,
                  "%s, call %ld: status %d, %s", argument, calls, status, message_of(report, 0));
    }
    cr_assert_gt(calls, 1);
}

static void assert_survives(task *run, const char *argument)
{
    tempera_report *report = empty_report();
    tempera_status status = run(argument, report);
    cr_assert_eq(status, TEMPERA_OK, "%s", tempera_report_message(report, 0));
    take_results(true);
    cr_assert_gt(right.count, 0);
    fail_each(FAIL_ALLOCATION, run, argument);
    fail_each(FAIL_WRITING, run, argument);
}

static tempera_status load(tempera_scene **out, tempera_report *report)
{
    return tempera_scene_load(&(tempera_scene_def){sizeof(tempera_scene_def), .path = "scene.yaml"},
                              out, report);
}

static tempera_status render(const char *output, tempera_report *report)
{
    tempera_render_def def = {sizeof def, &output, 1, .threads = 1};
    if (strstr(output, "sheet"))
        def = (tempera_render_def){sizeof def, .contact_sheet = output, .threads = 2};
    def.small_files = strstr(output, "small");
    tempera_scene *scene;
    tempera_status status = load(&scene, report);
    if (status == TEMPERA_OK)
        status = tempera_render(scene, &def, NULL, report);
    tempera_scene_destroy(scene);
    return status;
}

static void assert_scene_survives(const char *text)
{
    write_text("scene.yaml", text);
    assert_survives(render, "out/%d.png");
    assert_survives(render, "out/%d.svg");
}

#define SMALL "size: [48, 32]\n"

TestSuite(failures, .init = enter_scratch_folder);

Test(failures, in_loading)
{
    write_text("run.csv", "x;y\n1,5;2\n");
    write_text("run.json", "[{\"x\": 1}]");
    write_text("style.yaml", "vars: {a: 1}\ndefaults: {text: {size: 9}}\noverlay: [point: {}]");
    assert_scene_survives(
        SMALL "include: style.yaml\ndata: {d: run.csv, j: run.json}\n"
              "vars: {b: {keys: {0: 1, 0.01: a}}, s: \"x{b}\", m: {k: [1, red]}}\noverlay:\n"
              "  - repeat: {count: 2, items: [text: &t {id: \"t{i}\", text: \"{s}{d.x}\"}]}\n"
              "  - view: {file: style.yaml, at: t0.at, fade: 1ms, opacity: 0.5}");
}

Test(failures, in_json_and_in_a_column_that_is_not_used)
{
    write_text("run.json", "{\"x\": {\"0\": 9}}");
    write_text("run.csv", "x,a,a\n1,2,3\n");
    write_text("style.json", "{\"title\": \"\\u00e9\", \"size\": [48, 32]}");
    assert_scene_survives("include: style.json\noverlay: [point: {at: '[j.x[0], d.x[0]]'}]\n"
                          "data: {j: run.json, d: {file: run.csv, encoding: latin1}}");
}

Test(failures, in_the_world)
{
    write_text("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 1\nusemtl m\nf 1 2 3\n");
    write_text("a.mtl", "newmtl m\nKd 1 0 0\n");
    assert_scene_survives(
        SMALL "sort: {numbers: true, cuts: true}\nworld:\n"
              "  - box: {stroke: black, behind: dash}\n  - mesh: {file: a.obj}\n"
              "  - face: {points: [[-1, 0, 0], [1, 0, 0], [0, 0.2, 0], [0, 2, 1]], opacity: 0.5}\n"
              "  - cone: {sides: 5, stroke: red}\n  - axes: {length: 1}\n  - dot: {}\n"
              "  - surface: {point: [u, u * v, v], steps: 2}\n"
              "  - prism: {points: [[0, 0], [1, 0], [0, 1]]}");
}

Test(failures, in_plots)
{
    assert_scene_survives(
        SMALL "overlay:\n  - plot:\n      ticks: 0\n      series:\n"
              "        - area: {y: sqrt(x), steps: 3, stroke: red, fill: blue}\n"
              "        - graph: {y: 1 / x}\n        - histogram: {values: [1, 2]}\n"
              "        - contour: {z: x, steps: 2, filled: true}\n"
              "world:\n  - plot:\n      ticks: 0\n      labels: []\n      color_bar: false\n"
              "      series: [surface: {z: sqrt(x), steps: 2}, bars: {points: [[0, 0, 1]]}]");
}

Test(failures, in_light_textures_and_shadows)
{
    write_text("tile.yaml", "size: [3, 2]\nbackground: '#ff000080'");
    SHELL("tempera render tile.yaml -o tile.png");
    assert_scene_survives(
        SMALL "light: {softness: 9}\nworld:\n"
              "  - cone: {sides: 4, texture: tile.png}\n"
              "  - surface: {y: x * z + t, steps: 2}\n  - box: {lit: false}\n"
              "  - face: {points: [[0, 0, 0], [2, 0, 0], [0, 2, 1]], colors: [red, tan, blue]}");
}

Test(failures, in_the_cube)
{
    assert_scene_survives(SMALL
                          "world: [cube: {layers: 2, moves: \"[R, U]2\", step: 1.5, turn: R, "
                          "stage: oll, arrows: U0>U3, labels: U0=A, caption: true}]\nframes: 1");
}

Test(failures, in_the_overlay)
{
    assert_scene_survives(
        SMALL
        "frames: 2\nworld: [box: {id: w}]\noverlay:\n"
        "  - rect: {id: a, at: [20, 9], size: [9, 9], stroke: red, dash: 2, spin: 9}\n"
        "  - polygon: {id: b, points: [[9, 0], [30, 9], [9, 20], [18, 9]], velocity: [9, 0]}\n"
        "  - collide: {between: [a, b, w], show: [overlap, axes, sweep, depth, corners]}\n"
        "  - text: {text: \"a_{1} b\", at: [2, 20], halo: auto, wrap: 9, bold: true}\n"
        "  - arrow: {from: [0, 0], to: [30, 30], trim: 0.5}\n"
        "  - simulate: {elasticity: 0.5, gravity: [0, 99], trails: 1, balls: "
        "[scatter: {count: 4, radius: 3, speed: 900}], obstacles: [point: {at: [9, 9]}]}");
}

Test(failures, in_paths_gradients_clips_and_pdf)
{
    assert_scene_survives(
        SMALL
        "crop: 1\nworld: [path: {d: 'M0 0q9 9 20 0z', fill: {gradient: [red, tan]}, pixels: 9}]\n"
        "overlay:\n  - text: {text: a, at: [2, 20], font: " LATIN_MODERN_FOLDER
        "/lm/lmroman10-regular.otf}\n"
        "  - text: {text: b, at: [9, 20]}\n"
        "  - group: {opacity: 0.5, clip: [circle: {radius: 30}, segment: {from: [0, 0], to: [40, "
        "9]}], items: [\n"
        "      path: {d: 'M0 0h9.5v9z'}, path: {d: 'M9.5 0h{9 + frame}L9.5 9z'},\n"
        "      rect: {size: 9, stroke: {gradient: [red, none]}}]}");
    assert_survives(render, "out/a.pdf");
}

Test(failures, around_a_polygon_in_a_simulation)
{
    assert_scene_survives(
        SMALL "overlay:\n"
              "  - simulate: {balls: [scatter: {count: 3, radius: 2}], obstacles: [polygon: "
              "{id: p, points: [[0, 0], [40, 0], [40, 32], [0, 32]], fill: none}]}\n"
              "  - point: {at: p.at}");
}

Test(failures, in_each_format)
{
    write_text("scene.yaml", SMALL "frames: 2\noverlay: [circle: {at: [9 * frame, 9]}]");
    const char *outputs[] = {"out/a.gif",  "out/a.apng", "out/a.html",      "out/%d.jpg",
                             "out/%d.bmp", "out/%d.tga", "out/small%d.png", "out/sheet.png"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        assert_survives(render, outputs[i]);
}

static tempera_status run_checker(tempera_checker_def def, tempera_check_def run,
                                  tempera_report *report)
{
    def.options = TEMPERA_DEF(render_def, .threads = 1);
    tempera_checker *checker;
    bool matches;
    const char *summary;
    tempera_status status = tempera_checker_create(&def, &checker, report);
    status = status ? status : tempera_checker_run(checker, &run, &matches, &summary, report);
    status = status ? status : tempera_checker_write_reports(checker, report);
    tempera_checker_destroy(checker);
    return status;
}

static tempera_status check(const char *against, tempera_report *report)
{
    // The JUnit report holds times, which vary, so it lies outside out/.
    tempera_checker_def def = {sizeof def, .update = strstr(against, "out/"),
                               .report_folder = "out/report", .junit = "junit.xml"};
    tempera_scene *scene;
    tempera_status status = load(&scene, report);
    tempera_check_def run = {sizeof run, "scene", scene, .against = against};
    status = status ? status : run_checker(def, run, report);
    tempera_scene_destroy(scene);
    return status;
}

Test(failures, in_checking)
{
    write_text("scene.yaml", SMALL "frames: 2\nbackground: red");
    cr_assert_eq(render("old", NULL), TEMPERA_OK);
    write_text("scene.yaml", SMALL "frames: 2");
    assert_survives(check, "old");
    assert_survives(check, "out/new");
    assert_survives(check, "out/hashes.txt");
}

static tempera_status draw_sheet(const char *path, tempera_report *report)
{
    tempera_cube_sheet_def def = {sizeof def, path, "out"};
    tempera_render_def options = {sizeof options, .threads = 1};
    tempera_batch_def batch = {sizeof batch, .options = &options};
    tempera_cube_sheet *sheet;
    tempera_status status = tempera_cube_sheet_read(&def, &sheet, report);
    if (status == TEMPERA_OK) {
        tempera_cube_sheet_describe(sheet, &batch);
        status = tempera_render_batch(&batch, NULL, report);
    }
    tempera_cube_sheet_destroy(sheet);
    return status;
}

Test(failures, in_a_sheet_of_cubes)
{
    write_text("sheet.csv", "name,case,url\na,R U,?size=32&view=plan&arw=U0U2\n");
    assert_survives(draw_sheet, "sheet.csv");
}

static tempera_status encode(const char *output, tempera_report *report)
{
    tempera_sequence_def frames = {sizeof frames, "frames", 30};
    return tempera_encode_sequence(
        &frames, &(tempera_render_def){sizeof(tempera_render_def), &output, 1, .threads = 1}, NULL,
        report);
}

static tempera_status check_folder(const char *against, tempera_report *report)
{
    tempera_checker_def def = {sizeof def, .report_folder = "out"};
    tempera_check_def run = {sizeof run, "new", .folder = "frames", .against = against};
    return run_checker(def, run, report);
}

Test(failures, in_reading_finished_frames)
{
    write_text("scene.yaml", SMALL "frames: 2\noverlay: [circle: {at: [9 * frame, 9]}]");
    cr_assert(!render("frames", NULL) && !render("frames/deep/a.apng", NULL));
    write_text("scene.yaml", SMALL "frames: 2\noverlay: [circle: {at: [19 * frame, 9]}]");
    cr_assert(!render("old/deep/a.apng", NULL));
    assert_survives(encode, "out/a.gif");
    assert_survives(check_folder, "old");
}

Test(failures, in_layout_and_motion)
{
    assert_scene_survives(read_bytes(project_path("fuzz/seeds/scene/layout"), NULL));
}
