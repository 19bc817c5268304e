#include <criterion/criterion.h>
#include <string.h>
#include <tempera/scenes.h>

#include "tests/support/support.h"

#define SOLVED "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"

/// The facelets, or else the first message.
static const char *after(tempera_cube_def def, const char *moves)
{
    tempera_report *report = empty_report();
    tempera_cube *cube;
    def.struct_size = sizeof def;

    bool is_good = tempera_cube_create(&def, &cube, report) == TEMPERA_OK &&
                   tempera_cube_turn(cube, moves, report) == TEMPERA_OK;
    const char *outcome = format_text("%s", is_good ? tempera_cube_facelets(cube)
                                                    : tempera_report_message(report, 0));
    tempera_cube_destroy(cube);

    return outcome;
}

static int for_each_case(const char *path,
                         void (*check)(int layers, const char *given, const char *expected))
{
    char *text = strdup(read_bytes(project_path(path), NULL)), *rest = strchr(text, '\n') + 1;
    int count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++) {
        int layers = atoi(strsep(&line, "\t"));
        const char *given = strsep(&line, "\t");
        check(layers, given, line);
    }
    free(text);
    return count;
}

static void check_moves(int layers, const char *moves, const char *facelets)
{
    cr_expect_str_eq(after((tempera_cube_def){.layers = layers}, moves), facelets, "%s", moves);
}

Test(puzzle, algorithms_give_the_states_of_cubing_js)
{
    cr_expect_eq(for_each_case("tests/scenes/items/cube/cases/moves.tsv", check_moves), 150);
    cr_expect_eq(for_each_case("tests/scenes/items/cube/cases/typed.tsv", check_moves), 19);
}

static void check_stage(int layers, const char *stage, const char *mask)
{
    const char *facelets = after((tempera_cube_def){.layers = layers, .stage = stage}, "");
    for (int i = 0; mask[i]; i++)
        cr_expect_eq(facelets[i], mask[i] == '1' ? "URFDLB"[i / (layers * layers)] : '-', "%s",
                     stage);
}

Test(puzzle, stages_are_those_of_visualcube)
{
    cr_expect_eq(for_each_case("tests/scenes/items/cube/cases/stages.tsv", check_stage), 27);
}

Test(puzzle, a_stage_turns_without_its_colours_and_fits_any_size)
{
    check_stage(3, "CROSS-x2",
                "010111010"
                "010010000"
                "010010000"
                "000000000"
                "010010000"
                "010010000");
    check_stage(3, "oll-z",
                "000000000"
                "111111111"
                "000000000"
                "000000000"
                "000000000"
                "000000000");
    check_stage(4, "cll",
                "1001011001101001"
                "1001000000000000"
                "1001000000000000"
                "0000000000000000");
    cr_expect_str_eq(after((tempera_cube_def){.layers = 2, .stage = "ll"}, "x2"),
                     "------RR--BBUUUU--LL--FF");
}

// As cubing.js colours them, with an edge's orientation shown by its U, D, F or B sticker.
Test(puzzle, stages_of_other_methods_pick_their_pieces)
{
    static const char *const masks[][2] = {
        {"zbll", "111111111111000000111000000000000000111000000111000000"},
        {"zbls", "010111010000111111000111111111111111000111111000111111"},
        {"eo", "010111010000010000000111000010111010000010000000111000"},
        {"eoline", "010111010000010000000111010010111010000010000000111010"},
        {"lse", "010111010010000000010010010010010010010000000010010010"},
        {"centers", "000010000000010000000010000000010000000010000000010000"},
    };
    for (size_t i = 0; i < COUNT_OF(masks); i++)
        check_stage(3, masks[i][0], masks[i][1]);
}

Test(puzzle, pauses_repeats_comments_and_primes_are_read_as_published)
{
    static const char *const cases[][2] = {
        {"R . U..", "R U"},
        {"(R . U)'", "U' R'"},
        {"(R U) * 3", "R U R U R U"},
        {"[R, U]×2 F", "[R, U] [R, U] F"},
        {"(R U)'*2", "U' R' U' R'"},
        {"R /* pair\n// 2 */ U/**/F", "R U F"},
        {"\u2066R U\u2069 F\uFE0F'", "R U F'"},
        {"Rʹ Uʽ Fˈ D׳ Lꞌ B｀ R᾿ U❜", "R' U' F' D' L' B' R' U'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_moves(3, cases[i][0], after((tempera_cube_def){0}, cases[i][1]));
}

Test(puzzle, laws_hold_on_every_size)
{
    for (int layers = 1; layers <= 33; layers++) {
        tempera_cube_def def = {.layers = layers};
        cr_expect_str_eq(after(def, "[R, U]6 (x y)3 F4"), after(def, ""), "%d", layers);
        const char *turned = after(def, "U x");
        cr_expect_str_eq(after(def, format_text("U %dRw", layers)), turned);
        if (layers > 2)
            cr_expect_str_eq(after(def, "U R m' L'"), turned);
    }
}

Test(puzzle, errors_point_at_the_character_and_offer_the_hint)
{
    static const struct {
        int layers;
        const char *moves, *place, *hint;
    } cases[] = {
        {3, "R’ Q", "1:4:", "the moves are"},
        {3, "R\nX", "2:1:", "lower case"},
        {3, "R''", "1:3:", "one '"},
        {3, "Ri", "1:2:", "write '"},
        {3, "RW", "1:2:", "small w"},
        {3, "R²", "1:2:", "write 2"},
        {3, "R*3", "1:2:", "(R U)3"},
        {3, "(R) * U", "1:7:", "number of repeats"},
        {3, "R /* U", "1:3:", "add */"},
        {3, "R / U", "1:3:", "//"},
        {3, "R, U", "1:2:", "commutator"},
        {3, "R)", "1:2:", "no bracket"},
        {3, "U (R", "1:3:", "add )"},
        {3, "[R U]", "1:5:", "round brackets"},
        {3, "[R, U)", "1:6:", "no bracket"},
        {3, "R 2 U", "1:3:", "take out the space"},
        {3, "R2'3", "1:4:", "count already"},
        {3, "U 5R", "1:3:", "from 1 to 3"},
        {5, "3-2r", "1:1:", "write 2-3"},
        {5, "2-3R", "1:1:", "2-3Rw"},
        {4, "M", "1:1:", "write m for all the inner layers, or 2R"},
        {2, "e", "1:1:", "turn a face"},
        {3, "2x", "1:1:", "x2"},
        {3, "R99999999999", "1:2:", "limit"},
        {3, "(((R)9999)9999)9999", "1:11:", "limit of 10000 moves"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *outcome = after((tempera_cube_def){.layers = cases[i].layers}, cases[i].moves);
        ASSERT_HOLDS(outcome, cases[i].place);
        ASSERT_HOLDS(outcome, cases[i].hint);
    }
    char deep[200] = "";
    memset(deep, '(', sizeof deep - 1);
    ASSERT_HOLDS(after((tempera_cube_def){0}, deep), "deeper than the limit");
}

Test(puzzle, bad_definitions_are_refused)
{
    ASSERT_HOLDS(after((tempera_cube_def){.layers = 34}, ""), "from 1 to 33");
    ASSERT_HOLDS(after((tempera_cube_def){.stage = "crosss"}, ""), "cross");
    ASSERT_HOLDS(after((tempera_cube_def){.stage = "qqqqqq"}, ""), "the stages are");
    ASSERT_HOLDS(after((tempera_cube_def){.stage = "oll-R"}, ""), "a rotation");
    ASSERT_HOLDS(after((tempera_cube_def){.facelets = "URFDLB"}, ""), "set `layers` to 1");
    ASSERT_HOLDS(after((tempera_cube_def){.facelets = "UUW"}, ""), "1:3: expected a facelet");
}

Test(puzzle, facelets_give_the_state_to_start_from)
{
    const char *trigger = "UULUUFUUF RRUBRRURR FFDFFUFFF DDRDDDDDD BLLLLLLLL BRRBBBBBB";
    cr_expect_str_eq(after((tempera_cube_def){.facelets = trigger}, "U R U' R'"), SOLVED);
}

Test(puzzle, a_scramble_depends_on_its_seed_and_can_be_undone)
{
    tempera_cube *cube;
    const char *moves[3];
    cr_assert_eq(tempera_cube_create(NULL, &cube, NULL), TEMPERA_OK);
    for (int i = 0; i < 3; i++) {
        cr_assert_eq(tempera_cube_scramble(cube, 7 + i / 2), TEMPERA_OK);
        cr_expect_str_neq(tempera_cube_facelets(cube), SOLVED);
        moves[i] = format_text("%s", tempera_cube_last_moves(cube));
        cr_assert_eq(tempera_cube_undo(cube, moves[i], NULL), TEMPERA_OK);
        cr_expect_eq(tempera_cube_turn(cube, "R ?", NULL), TEMPERA_BAD_INPUT);
        cr_expect_str_eq(tempera_cube_facelets(cube), SOLVED);
    }
    cr_expect_str_eq(moves[0], moves[1]);
    cr_expect_str_neq(moves[0], moves[2]);
    tempera_cube_turn(cube, "[Rw2: u’]", NULL);
    cr_expect_str_eq(tempera_cube_last_moves(cube), "Rw2 u' Rw2'");
    tempera_cube_destroy(cube);
}
