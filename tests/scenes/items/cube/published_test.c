// Algorithms and links as lists, reconstructions and viewers write them.
#include <criterion/criterion.h>
#include <string.h>

#include "tests/scenes/items/cube/fixture.h"

static const char *facelets_of(tempera_cube_figure figure)
{
    char *text;
    cr_assert_eq(tempera_cube_figure_facelets(&figure, &text, NULL), TEMPERA_OK, "%s",
                 figure.options[1]);
    const char *kept = format_text("%s", text);
    tempera_free(text);
    return kept;
}

/// The options must give the state that these moves lead to.
#define EXPECT_STATE(layers, moves, ...)               \
    cr_expect_str_eq(facelets_of(FIGURE(__VA_ARGS__)), \
                     facelets_of(FIGURE("moves", moves, "layers", layers)), "%s", moves)

Test(published, a_case_starts_upright_however_its_algorithm_ends)
{
    EXPECT_STATE("3", "(x R' U R' D2 R U' R' D2 R2 x')'", "case", "x R' U R' D2 R U' R' D2 R2");
    EXPECT_STATE("3", "(y x R' U R' D2 R U' R' D2 R2 x')'", "case", "y x R' U R' D2 R U' R' D2 R2");
    EXPECT_STATE("3", "(x R' U R' D2 R U' R' D2 R2 x')'", "case", "l' U R' D2 R U' R' D2 R2");
    EXPECT_STATE("2", "(x R' U R' D2 R U' R' D2 R2 x')'", "case", "x R' U R' D2 R U' R' D2 R2",
                 "layers", "2");
    EXPECT_STATE("3", "(z2 R D R' D' z2)'", "case", "z2 R D R' D'");
    EXPECT_STATE("4", "(x R U F D L B x')'", "case", "x R U F D L B", "layers", "4");
    // An EG-1 algorithm, which tilts a 2x2 by face turns alone.
    const char *state = facelets_of(FIGURE("case", "U' B U' R2 F2 U' F", "layers", "2"));
    cr_expect_eq(strncmp(state + 12, "DDDD", 4), 0, "%s", state);
}

Test(published, a_case_that_ends_upright_is_undone_as_written)
{
    EXPECT_STATE("3", "R U' R' y'", "case", "y R U R'");
    EXPECT_STATE("3", "M U' M", "case", "M' U M'");
    EXPECT_STATE("3", "(R U F D L B R2)'", "case", "R U F D L B R2");
}

Test(published, visualcube_keeps_its_tilted_state)
{
    EXPECT_STATE("3", "(x R' U R' D2 R U' R' D2 R2)'", "url", "case=x R' U R' D2 R U' R' D2 R2");
    EXPECT_STATE("3", "(x R' U R' D2 R U' R' D2 R2)'", "case", "x R' U R' D2 R U' R' D2 R2",
                 "tilted", "true");
}

Test(published, links_give_their_viewers_state)
{
    EXPECT_STATE("3", "F R U'", "url", "https://alg.cubing.net/?setup=F&alg=R_U-");
    EXPECT_STATE("3", "R U2'", "url", "alg.cubing.net/?alg=R_%2F%2F_x-cross%0AU2-&view=playback");
    EXPECT_STATE("4", "2-3Rw' 2-3u", "url", "?puzzle=4x4x4&alg=2%26%2345%3B3Rw-_2-3u");
    EXPECT_STATE("3", "z2 U' R'", "url", "https://alg.cubing.net/?setup=z2&alg=R_U&type=alg");
    EXPECT_STATE("3", "L R U'", "url", "https://alpha.twizzle.net/edit/?setup-alg=L&alg=R+U%27");
    EXPECT_STATE("2", "U' R'", "url",
                 "https://alpha.twizzle.net/edit/?alg=R+U+//+a&setup-anchor=end&puzzle=2x2x2");
    cr_expect_str_eq(facelets_of(FIGURE("url", "twizzle.net/edit/?stickering=L6E")),
                     facelets_of(FIGURE("stage", "lse")));
}

Test(published, other_puzzles_are_refused_by_name)
{
    ASSERT_HOLDS(TRY_FIGURE("url", "https://alpha.twizzle.net/edit/?puzzle=pyraminx&alg=R"),
                 "does not draw the puzzle 'pyraminx'");
    ASSERT_HOLDS(TRY_FIGURE("url", "puzzle=2x2x3"), "'2x2x3'");
    ASSERT_HOLDS(TRY_FIGURE("url", "twizzle.net/explore/?puzzle-description=o+f+0"), "'o f 0'");
}

Test(published, comments_name_the_steps_and_pauses_take_a_beat)
{
    const tempera_scene *scene = LOAD_SCENE(
        "fps: 1\n"
        "world:\n"
        "  - cube: {id: c, move_time: 1s, moves: \"(R U)2 // cross\\n// pairs\\nF . D\\nL .\"}\n"
        "overlay:\n"
        "  - text: {id: says, text: '{c.number} {c.move} {c.comment}'}\n");
    const char *const said[] = {"1 R cross", "2 U cross", "3 R cross", "4 U cross",
                                "5 F pairs", "5 F pairs", "6 D pairs", "7 L pairs"};
    cr_expect_eq(tempera_scene_frame_count(scene), 10);
    for (int32_t frame = 0; frame < (int32_t)COUNT_OF(said); frame++)
        cr_expect_str_eq(scene_text("says", frame), said[frame]);
}

Test(published, a_comment_keeps_its_joiners)
{
    LOAD_SCENE("world: [cube: {id: c, moves: 'R // \u0645\u06CC\u200C\u0634\u0648\u062F'}]\n"
               "overlay: [text: {id: says, text: '{c.comment}'}]\n");
    cr_expect_str_eq(scene_text("says", 0), "\u0645\u06CC\u200C\u0634\u0648\u062F");
}
