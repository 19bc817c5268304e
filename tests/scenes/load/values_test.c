// Vars, settings, keyframes, data and references.
#include <criterion/criterion.h>

#include "tests/support/program.h"
#include "tests/support/scenes.h"

#define SHOWS(fields) "overlay: [text: {id: out, text: \"" fields "\"}]\n"
#define SETTING(option) .settings = (const char *const[]){option}, .setting_count = 1

Test(values, an_empty_scene_has_the_defaults)
{
    const tempera_scene *scene = LOAD_SCENE("{}");
    cr_assert_eq(tempera_scene_width(scene), 1280);
    cr_assert_eq(tempera_scene_height(scene), 720);
    cr_assert_eq(tempera_scene_fps(scene), 30);
    cr_assert_eq(tempera_scene_frame_count(scene), 1);
    cr_assert_null(tempera_scene_title(scene));
    cr_assert_eq(scene_pixel(0, 5, 5), 0xFFFFFFFF);
}

Test(values, json_is_a_scene)
{
    LOAD_SCENE("{\"$schema\": \"s.json\", \"fps\": 10, \"frames\": 8, \"vars\": {\"turn\": \"360 * "
               "progress\"},"
               "\"overlay\": [{\"text\": {\"id\": \"out\", \"text\": \"{turn} {t} {frame}\"}}]}");
    cr_assert_str_eq(scene_text("out", 2), "90 0.2 2");
}

Test(values, the_scale_leaves_width_and_height_alone)
{
    const tempera_scene *scene =
        LOAD_SCENE("size: [w, w / 2]\nvars: {w: 60}\n" SHOWS("{width} {height}"), .scale = 1.5);
    cr_assert_eq(tempera_scene_width(scene), 90);
    cr_assert_eq(tempera_scene_height(scene), 45);
    cr_assert_str_eq(scene_text("out", 0), "60 30");
    ASSERT_HOLDS(ERRORS_OF("size: [9000, 9]", .scale = 4), "32768");
    ASSERT_HOLDS(ERRORS_OF("", .scale = -1), "scale");
}

Test(values, vars_stand_in_any_order_and_have_any_type)
{
    LOAD_SCENE("vars:\n  a: b.y + 1\n  b: [c, 2 * c]\n  c: 4\n  ink: mix(black, white, 0.2)\n"
               "  style: {gap: 3, name: thin}\n  heading: Step {c}\n"
               "background: ink\n" SHOWS("{a} {style.gap} {style.name} {heading}"));
    cr_assert_str_eq(scene_text("out", 0), "9 3 thin Step 4");
    cr_assert_eq(scene_pixel(0, 0, 0), 0xFF333333);
}

Test(values, a_var_that_is_no_expression_is_text)
{
    const char *texts[] = {"R U R' U'", "hello",  "teapot.obj", "models/teapot.obj", "cross-x2",
                           "3 cubes",   "(R U)3", "2R U",       "Before and after",  "word"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *scene = format_text("vars:\n  word: %s\n" SHOWS("{word}"), texts[i]);
        LOAD_SCENE(scene);
        cr_assert_str_eq(scene_text("out", 0), texts[i]);
    }
}

Test(values, a_name_in_the_wrong_key_is_sent_to_the_right_one)
{
    ASSERT_HOLDS(ERRORS_OF("world: [surface: {z: x * y}]"), "'x' belongs in the key 'y'");
    ASSERT_HOLDS(ERRORS_OF("world: [surface: {y: u * v}]"), "'u' belongs in the key 'point'");
    ASSERT_LACKS(ERRORS_OF("world: [surface: {y: w}]"), "belongs");
}

Test(values, a_slip_in_a_var_is_not_taken_for_text)
{
    ASSERT_HOLDS(ERRORS_OF("vars: {a: 360 * progres}"), "did you mean 'progress'");
    ASSERT_HOLDS(ERRORS_OF("vars: {a: \"max(1, tt)\"}"), "unknown name 'tt'");
    ASSERT_HOLDS(ERRORS_OF("vars:\n  a: 2,5"), "decimal");
    ASSERT_HOLDS(ERRORS_OF("vars: {a: 1 / 0}"), ":1:");
    ASSERT_HOLDS(ERRORS_OF("vars: {a: b + 1, b: a}"), "circular");
    ASSERT_HOLDS(ERRORS_OF("vars: {my-var: 1}"), "letters");
    ASSERT_HOLDS(ERRORS_OF("vars: {a: {b: t}}"), "constant");
    ASSERT_HOLDS(ERRORS_OF("vars: {a: {n}}"), "quotes");
    ASSERT_HOLDS(ERRORS_OF("vars:\n  alg: R U // first\n    R' U'\n"), "|");
}

Test(values, a_setting_is_read_as_the_type_of_its_var)
{
    const char *scene =
        "frames: 5\nvars: {n: 1, word: hi, v: [1, 2], ink: red, spin: t, m: n + 1}\n"
        "background: ink\n" SHOWS("{m} {word} {v[1]} {spin}");
    LOAD_SCENE(scene, SETTING("n=2 * 3"));
    cr_assert_str_eq(scene_text("out", 0), "7 hi 2 0");
    LOAD_SCENE(scene, SETTING("word=1 + 1 {x} #2"));
    cr_assert_str_eq(scene_text("out", 0), "2 1 + 1 {x} #2 2 0");
    LOAD_SCENE(scene, SETTING("v=[5, 6]"));
    cr_assert_str_eq(scene_text("out", 0), "2 hi 6 0");
    LOAD_SCENE(scene, SETTING("spin=10 * frame"));
    cr_assert_str_eq(scene_text("out", 4), "2 hi 2 40");
    LOAD_SCENE(scene, SETTING("ink=#102030"));
    cr_assert_eq(scene_pixel(0, 0, 0), 0xFF102030);

    ASSERT_HOLDS(ERRORS_OF(scene, SETTING("n=red")), "'n' is a number");
    ASSERT_HOLDS(ERRORS_OF(scene, SETTING("ink=Hello there")), "'ink' is a colour");
    ASSERT_HOLDS(ERRORS_OF(scene, SETTING("wrod=x")), "did you mean 'word'");
    ASSERT_HOLDS(ERRORS_OF(scene, SETTING("n")), "NAME=VALUE");
}

Test(values, a_setting_may_be_typed_as_in_a_shell)
{
    const char *scene = "vars: {v: [1, 2], shown: true}\n" SHOWS("{v} {shown}");
    LOAD_SCENE(scene, SETTING("v=3,4"));
    cr_assert_str_eq(scene_text("out", 0), "[3, 4] 1");
    LOAD_SCENE(scene, SETTING("v=polar(2,0)"));
    cr_assert_str_eq(scene_text("out", 0), "[2, 0] 1");
    LOAD_SCENE(scene, SETTING("shown=No"));
    cr_assert_str_eq(scene_text("out", 0), "[1, 2] 0");
}

Test(values, a_date_is_text)
{
    LOAD_SCENE("vars: {day: 2024-01-31, age: 2024-1990}\n" SHOWS("{day} {age}"));
    cr_assert_str_eq(scene_text("out", 0), "2024-01-31 34");
}

Test(values, a_file_name_is_text_whatever_shares_its_stem)
{
    LOAD_SCENE(
        "vars: {logo: logo.png, a: frame.PNG, b: out.obj, m: {obj: 2}, c: 1 + m.obj}\n" SHOWS(
            "{logo} {a} {b} {c}"));
    cr_assert_str_eq(scene_text("out", 0), "logo.png frame.PNG out.obj 3");
}

Test(values, keyframes_hold_ease_and_set_the_length)
{
    const tempera_scene *scene =
        LOAD_SCENE("fps: 4\nvars:\n"
                   "  x: {keys: {2s: {value: 50, ease: hold}, 500ms: 10, 1.5s: 30}}\n"
                   "  y: {keys: {0: [0, 0], 1: [0, 16]}, ease: in_quad}\n" SHOWS("{x} {y.y}"));
    cr_assert_eq(tempera_scene_frame_count(scene), 9);
    cr_assert_str_eq(scene_text("out", 1), "10 1");
    cr_assert_str_eq(scene_text("out", 3), "15 9");
    cr_assert_str_eq(scene_text("out", 7), "30 16");
    cr_assert_str_eq(scene_text("out", 8), "50 16");
    LOAD_SCENE("fps: 5\nbackground: {keys: {0s: black, 1s: white}}");
    cr_assert_eq(scene_pixel(1, 0, 0), 0xFF333333);
}

Test(values, bad_keyframes_are_named)
{
    ASSERT_HOLDS(ERRORS_OF("vars: {x: {keys: {1s: 0, 1000ms: 1}}}"), "two of these keys");
    ASSERT_HOLDS(ERRORS_OF("vars: {x: {keys: {t: 0}}}"), "constant time");
    ASSERT_HOLDS(ERRORS_OF("vars: {x: {keys: [1, 2]}}"), "by time");
    ASSERT_HOLDS(ERRORS_OF("vars: {x: {keys: {0: 1}, ease: smoth}}"), "did you mean 'smooth'");
    ASSERT_HOLDS(ERRORS_OF("vars: {x: {keys: {0: 1}, eas: in}}"), "did you mean 'ease'");
    ASSERT_HOLDS(ERRORS_OF("vars: {x: {keys: {0: {ease: in}}}}"), "'value'");
}

Test(values, data_gives_lists_and_the_length)
{
    enter_scratch_folder();
    write_text("run.csv", "x,name\n1.5,a\n2.5,b\n4,c\n");
    write_text("other.json", "{\"x\": [7], \"name\": [\"z\"]}");
    const char *text =
        "data: {sim: run.csv}\nframes: len(sim.x)\n" SHOWS("{sim.x[frame]}{sim.name[frame]}");
    cr_assert_eq(tempera_scene_frame_count(LOAD_SCENE(text)), 3);
    cr_assert_str_eq(scene_text("out", 1), "2.5b");
    LOAD_SCENE(text, SETTING("sim=other.json"));
    cr_assert_str_eq(scene_text("out", 0), "7z");
    const char *past = ERRORS_OF("data: {sim: run.csv}\nframes: 4\n" SHOWS("{sim.x[frame]}"));
    ASSERT_HOLDS(past, "<scene>:3:");
    ASSERT_HOLDS(past, "in frame 3");
    ASSERT_HOLDS(ERRORS_OF("data: {sim: gone.csv}"), "gone.csv");
    ASSERT_HOLDS(ERRORS_OF("data: {a: run.csv}\nvars: {a: 1}"), "both");
}

Test(values, an_expression_reads_the_keys_of_a_later_item)
{
    LOAD_SCENE("frames: 9\nvars: {edge: disc.at.x + disc.radius}\noverlay:\n"
               "  - text: {id: out, text: \"{edge}\"}\n"
               "  - circle: {id: disc, at: [10 * frame, 0], radius: 3}");
    cr_assert_str_eq(scene_text("out", 2), "23");
    ASSERT_HOLDS(ERRORS_OF("overlay: [circle: {id: a, radius: a.raduis}]"), "mean 'radius'");
    ASSERT_HOLDS(ERRORS_OF("overlay: [circle: {id: disc, radius: dics.radius}]"), "mean 'disc'");
    ASSERT_HOLDS(ERRORS_OF("overlay: [circle: {id: a, radius: a.radius}]"), "itself");
}

Test(values, a_var_can_ask_about_items_by_id)
{
    LOAD_SCENE("vars:\n  gap: distance(a, b)\noverlay:\n  - text: {id: out, text: \"{gap}\"}\n"
               "  - point: {id: a, at: [0, 0]}\n  - point: {id: b, at: [3, 4]}");
    cr_assert_str_eq(scene_text("out", 0), "5");
}

Test(values, the_overlay_follows_a_point_of_the_world)
{
    LOAD_SCENE("size: [200, 100]\ncamera: {at: [0, 0, 5], projection: orthographic, height: 10}\n"
               "world: [box: {id: b, at: [-1, -3, 0]}]\n" SHOWS(
                   "{screen([2, 1, 0]).x} {screen([2, 1, 0]).y} {screen('b').x} {screen('b').y}"));
    cr_assert_str_eq(scene_text("out", 0), "120 40 90 80");
    ASSERT_HOLDS(ERRORS_OF(SHOWS("{screen(3)}")), "[x, y, z]");
}

Test(values, rotations_apply_in_the_order_written)
{
    const char *forms[][2] = {
        {"{z: 90, x: 90}", "50 50"},
        {"{x: 90, z: 90}", "50 40"},
        {"[z: 45, y: 0, z: 135]", "40 50"},
        {"[{axis: [1, 1, 1], angle: 120}]", "50 40"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *scene = format_text(
            "size: [100, 100]\ncamera: {at: [0, 0, 5], projection: orthographic, height: 10}\n"
            "world: [group: {rotate: %s, items: [dot: {id: p, at: [1, 0, 0]}]}]\n" SHOWS(
                "{screen('p').x:.0f} {screen('p').y:.0f}"),
            forms[i][0]);
        LOAD_SCENE(scene);
        cr_assert_str_eq(scene_text("out", 0), forms[i][1]);
    }
}
