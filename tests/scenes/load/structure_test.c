// Spans, groups, repeats, defaults, includes and views.
#include <criterion/criterion.h>
#include <sys/stat.h>

#include "tests/support/scenes.h"

static int32_t length_of(const char *text)
{
    return tempera_scene_frame_count(LOAD_SCENE(text));
}

Test(structure, the_length_follows_keys_moves_and_spans)
{
    cr_assert_eq(length_of("duration: 500ms"), 15);
    cr_assert_eq(length_of("duration: 0.1\nfps: 30"), 3);
    cr_assert_eq(length_of("duration: 0.11s"), 4);
    cr_assert_eq(length_of("fps: 10\nworld: [cube: {moves: R U, move_time: 0.5s}]"), 11);
    cr_assert_eq(length_of("fps: 10\noverlay: [circle: {start: 1s, duration: 2s}]"), 30);
    cr_assert_eq(length_of("fps: 10\noverlay: [circle: {start: 1s, radius: {keys: {2s: 1}}}]"), 31);
    cr_assert_eq(length_of("fps: 10\noverlay: [circle: {duration: 1s, radius: {keys: {9s: 1}}}]"),
                 10);
    ASSERT_HOLDS(ERRORS_OF("frames: 3\nduration: 1s"), "not both");
    ASSERT_HOLDS(ERRORS_OF("duration: 1e9"), "limit of 1000000");
}

Test(structure, time_counts_from_the_start_of_a_span)
{
    LOAD_SCENE("fps: 10\noverlay:\n  - circle: {duration: 1s}\n"
               "  - group:\n      start: after\n      duration: 2s\n      items:\n"
               "        - text: {id: a, text: \"{t} {frame} {progress}\"}\n"
               "        - text: {id: b, start: 0.5s, duration: 9s, text: \"{frame}\"}\n"
               "  - text: {id: c, start: after, duration: 1s, text: \"{frame}\"}");
    cr_assert_str_eq(scene_text("a", 9), "absent");
    cr_assert_str_eq(scene_text("a", 15), "0.5 5 0.25");
    cr_assert_str_eq(scene_text("b", 29), "14");
    cr_assert_str_eq(scene_text("b", 30), "absent");
    cr_assert_str_eq(scene_text("c", 30), "0");
}

Test(structure, rounds_of_a_repeat_follow_each_other)
{
    cr_assert_eq(length_of("fps: 10\noverlay:\n  - circle: {duration: 1s}\n"
                           "  - repeat: {count: 3, as: k, items: [text: {id: \"t{k}\", "
                           "start: after, duration: 1s, text: \"{k}:{frame}\"}]}"),
                 40);
    cr_assert_str_eq(scene_text("t2", 32), "2:2");
    cr_assert_str_eq(scene_text("t1", 32), "absent");
}

Test(structure, an_item_fades_in_and_out)
{
    LOAD_SCENE("size: [4, 4]\nfps: 10\nframes: 30\nbackground: black\n"
               "overlay: [rect: {size: [20, 20], fill: white, duration: 2s, fade: 0.5s}]");
    cr_assert_eq(scene_pixel(0, 1, 1), 0xFF000000);
    cr_assert_eq(scene_pixel(1, 1, 1), 0xFF333333);
    cr_assert_eq(scene_pixel(10, 1, 1), 0xFFFFFFFF);
    cr_assert_eq(scene_pixel(18, 1, 1), 0xFF666666);
    cr_assert_eq(scene_pixel(20, 1, 1), 0xFF000000);
}

Test(structure, a_group_places_colours_and_fades_its_items)
{
    LOAD_SCENE("size: [40, 40]\nbackground: transparent\noverlay:\n"
               "  - group: {at: [20, 0], angle: 90, scale: 2, fill: red, opacity: 0.5, items: [\n"
               "      rect: {at: [5, 0], size: [2, 2], opacity: 0.4},\n"
               "      rect: {at: [10, 0], size: [2, 2], visible: no}]}");
    cr_assert_eq(scene_pixel(0, 20, 10), 0x33FF0000);
    cr_assert_float_eq(scene_coverage(0), 16 * 0.2, 1e-9);
}

Test(structure, nearer_defaults_win)
{
    LOAD_SCENE("defaults: {text: {text: outer}, line: {smooth: true, behind: dash}}\n"
               "world: [line: {points: [[0, 0, 0], [1, 1, 1]]}]\noverlay:\n  - text: {id: a}\n"
               "  - group: {defaults: {text: {text: inner}}, items: [text: {id: b}, "
               "text: {id: c, text: own}]}");
    cr_assert_str_eq(scene_text("a", 0), "outer");
    cr_assert_str_eq(scene_text("b", 0), "inner");
    cr_assert_str_eq(scene_text("c", 0), "own");
    ASSERT_HOLDS(ERRORS_OF("defaults: {txet: {}}"), "did you mean 'text'");
    ASSERT_HOLDS(ERRORS_OF("defaults: {text: {sise: 3}}"), "did you mean 'size'");
    ASSERT_HOLDS(ERRORS_OF("defaults: {group: {items: []}}"), "cannot have a default");
    ASSERT_HOLDS(ERRORS_OF("defaults: [text]"), "by item kind");
}

Test(structure, a_repeat_can_fill_a_simulation)
{
    LOAD_SCENE("overlay:\n  - simulate: {id: s, balls: [repeat: {count: 4, items: "
               "[circle: {at: [50 + 50 * i, 50], radius: 5}]}]}\n"
               "  - text: {id: out, text: \"{s.count}\"}");
    cr_assert_str_eq(scene_text("out", 0), "4");
    ASSERT_HOLDS(ERRORS_OF("overlay: [simulate: {balls: [text: {}]}]"),
                 "circle, scatter or repeat");
}

static void count_input(void *user, const char *path)
{
    ++*(int *)user;
    cr_assert(strstr(path, "style/"));
}

Test(structure, includes_merge_maps_and_join_items)
{
    enter_scratch_folder();
    mkdir("style", 0777);
    write_text("style/base.yaml", "size: [8, 6]\nduration: 9s\nvars: {a: 1, b: 2, v: [1, 2]}\n"
                                  "overlay: [text: {id: first, text: \"{a}{b}{len(v)}\"}]");
    write_text("style/house.yaml", "include: base.yaml\nvars: {b: 3}");
    int inputs = 0;
    const tempera_scene *scene =
        LOAD_SCENE("include: [style/house.yaml, style/base.yaml]\nsize: [4, 2]\nframes: 2\n"
                   "vars: {a: 7, v: [0]}\noverlay: [text: {id: second, text: x}]",
                   .on_input = count_input, .user = &inputs);
    cr_assert_eq(inputs, 2);
    cr_assert_eq(tempera_scene_width(scene), 4);
    cr_assert_eq(tempera_scene_frame_count(scene), 2);
    cr_assert_str_eq(scene_text("first", 0), "731");
    cr_assert_str_eq(scene_text("second", 0), "x");

    LOAD_SCENE("vars: {b: 5}", .includes = (const char *const[]){"style/house.yaml"},
               .include_count = 1);
    cr_assert_str_eq(scene_text("first", 0), "152");
    write_text("loop.yaml", "include: ./loop.yaml");
    ASSERT_HOLDS(ERRORS_OF("include: loop.yaml"), "includes itself");
    ASSERT_HOLDS(ERRORS_OF("include: gone.yaml"), "<scene>:1:10");
    ASSERT_HOLDS(ERRORS_OF("include: {a: b}"), "name of a file");
}

Test(structure, a_file_that_the_definition_includes_too_is_taken_once)
{
    enter_scratch_folder();
    write_text("base.yaml", "vars: {a: 1}\noverlay: [text: {id: only, text: \"{a}\"}]");
    write_text("house.yaml", "include: base.yaml\nvars: {a: 2}");
    const char *const files[] = {"house.yaml", "base.yaml"};
    LOAD_SCENE("include: base.yaml", .includes = files, .include_count = 2);
    cr_assert_str_eq(scene_text("only", 0), "2");
}

Test(structure, vars_merge_alike_whatever_their_names)
{
    enter_scratch_folder();
    write_text("base.yaml", "vars: {world: [1, 2], keys: 61, other: 5}");
    LOAD_SCENE("include: base.yaml\nvars: {world: [3, 4], keys: 88}\n"
               "overlay: [text: {id: all, text: \"{world} {keys} {other}\"}]");
    cr_assert_str_eq(scene_text("all", 0), "[3, 4] 88 5");
}

Test(structure, a_file_is_beside_the_file_that_names_it)
{
    enter_scratch_folder();
    mkdir("deep", 0777);
    write_text("deep/run.csv", "x\n1\n");
    write_text("run.csv", "x\n2\n");
    write_text("deep/scene.yaml", "vars: {name: run.csv, path: \"{name}\"}\ndata: {d: \"{path}\"}\n"
                                  "overlay: [text: {id: out, text: \"{d.x[0]}\"}]");
    LOAD_SCENE(NULL, .path = "deep/scene.yaml");
    cr_assert_str_eq(scene_text("out", 0), "1");
    LOAD_SCENE(NULL, .path = "deep/scene.yaml", .settings = (const char *const[]){"name=run.csv"},
               .setting_count = 1);
    cr_assert_str_eq(scene_text("out", 0), "2");
}

Test(structure, a_view_clips_and_fades_as_one_picture)
{
    LOAD_SCENE("size: [40, 20]\nbackground: transparent\nvars: {side: 50}\noverlay:\n"
               "  - view: {at: [30, 10], size: [10, 8], opacity: 0.2, background: blue,\n"
               "      vars: {side: 2 * side}, overlay: [rect: {size: [10, side], fill: red},\n"
               "      text: {id: out, text: \"{width} {side}\", visible: false}]}");
    cr_assert_float_eq(scene_coverage(0), 80 * 0.2, 1e-9);
    cr_assert_eq(scene_pixel(0, 27, 10), 0x33FF0000);
    cr_assert_eq(scene_pixel(0, 33, 10), 0x330000FF);
    cr_assert_str_eq(scene_text("out", 0), "10 100");
}

Test(structure, a_view_fits_a_file_and_takes_its_length)
{
    enter_scratch_folder();
    write_text("inner.yaml", "size: [100, 100]\nfps: 5\nframes: 10\nvars: {n: 1}\noverlay:\n"
                             "  - rect: {at: [25, 50], size: [50, 100], fill: red}\n"
                             "  - text: {id: out, text: \"{n} {progress}\", visible: false}");
    cr_assert_eq(length_of("size: [20, 10]\nfps: 10\nbackground: transparent\n"
                           "overlay: [view: {file: inner.yaml, vars: {n: 4}}]"),
                 20);
    cr_assert_float_eq(scene_coverage(0), 50, 1e-9);
    cr_assert_eq(scene_pixel(0, 7, 5), 0xFFFF0000);
    cr_assert_str_eq(scene_text("out", 5), "4 0.25");
    write_text("mirror.yaml", "overlay: [view: {file: mirror.yaml}, view: {file: mirror.yaml}]");
    ASSERT_HOLDS(ERRORS_OF(NULL, .path = "mirror.yaml"), "limit of 16");
}

Test(structure, a_late_error_leaves_earlier_frames_whole)
{
    const char *text = "size: [9, 9]\nframes: 600\nworld: [box: {size: 1 / (500 - frame) * 0 + 1}]";
    LOAD_SCENE(text);
    cr_assert_neq(scene_pixel(499, 4, 4), 0xFFFFFFFF);
    const char *said = ERRORS_OF(text);
    ASSERT_HOLDS(said, "<scene>:3:");
    ASSERT_HOLDS(said, "in frame 500");
}

Test(structure, things_can_grow_from_nothing)
{
    LOAD_SCENE("size: [40, 40]\nframes: 2\nbackground: none\n"
               "world: [torus: {radius: frame}, grid: {size: frame}, axes: {length: frame}]");
    cr_assert_eq(scene_coverage(0), 0);
    cr_assert_gt(scene_coverage(1), 0);
}

Test(structure, a_repeat_works_out_its_vars_for_each_copy)
{
    LOAD_SCENE("fps: 1\nframes: 4\nvars: {base: 10}\n"
               "overlay:\n"
               "  - repeat:\n"
               "      count: 3\n"
               "      start: 1s\n"
               "      vars: {twice: 2 * base, base: base + i, now: t + i}\n"
               "      items:\n"
               "        - group: {vars: {sum: twice + now}, items: [text: {id: 'n{i}', text: "
               "'{sum}'}]}\n");
    cr_expect_str_eq(scene_text("n0", 1), "20");
    cr_expect_str_eq(scene_text("n2", 3), "28");
}

Test(structure, copies_share_only_the_work_that_is_the_same_for_them)
{
    LOAD_SCENE(
        "fps: 1\nframes: 3\nvars: {ys: range(100), zs: ys * t}\n"
        "overlay:\n"
        "  - repeat:\n"
        "      count: 6\n"
        "      vars: {own: ys + i}\n"
        "      items:\n"
        "        - text:\n"
        "            id: n{i}\n"
        "            start: floor(i / 5)\n"
        "            text: '{max(ys * 2)} {max(ys * i)} {max(own)} {max(zs)} {max(ys * t)}'\n");
    cr_expect_str_eq(scene_text("n4", 2), "198 396 103 198 198");
    cr_expect_str_eq(scene_text("n5", 2), "198 495 104 198 99");
    cr_expect_str_eq(scene_text("n4", 1), "198 396 103 99 99");
}
