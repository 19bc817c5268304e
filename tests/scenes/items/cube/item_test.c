#include <criterion/criterion.h>

#include "tests/scenes/items/cube/fixture.h"

/// The nine stickers about a point, by the first letters of their colours; k is black.
static const char *face_about(int32_t frame, double x, double y, double pitch)
{
    static const tempera_color colors[] = {WHITE, RED,  LIME,  YELLOW,  CYAN,
                                           BLUE,  GRAY, BLACK, MAGENTA, 0};
    static char letters[10];
    for (int i = 0; i < 9; i++) {
        size_t found = 0;
        int row = i / 3;
        while (found < COUNT_OF(colors) &&
               colors[found] != scene_pixel(frame, (int32_t)(x + pitch * (i % 3 - 1)),
                                            (int32_t)(y + pitch * (row - 1))))
            found++;
        letters[i] = "wrlycbgkm.?"[found];
    }
    return letters;
}

static const char *front_of(const char *keys, int frame)
{
    load_cube(keys);
    return face_about(frame, 150, 150, 20);
}

Test(cube_item, keys_give_the_stickers_their_colours)
{
    static const char *const cases[][2] = {
        {"setup: R", "llyllylly"},
        {"case: R", "llwllwllw"},
        {"case: R, setup: U", "rrrllwllw"},
        {"moves: R U, step: end", "rrrllylly"},
        {"moves: (R)17 U, step: 17", "llyllylly"},
        {"stage: cross", "gggglgglg"},
        {"stage: cross, show: UFR", "gglglgglg"},
        {"show: [UF, F6-8]", "glgggglll"},
        {"mask: 'F*', setup: U", "rrrgggggg"},
        {"paint: UFR=blue F4=#f00, setup: U'", "ccclrllll"},
        {"paint: UFR=blue, setup: U", "brrllllll"},
        {"colors: {F: red}", "rrrrrrrrr"},
        {"colors: [red, red, blue, red, red, red]", "bbbbbbbbb"},
        {"colors: rrwrrr", "wwwwwwwww"},
        {"facelets: UUUUUUUUU RRRRRRRRR URFDLB-ot DDDDDDDDD LLLLLLLLL BBBBBBBBB", "wrlycbggk"},
        {"highlight: F UF", "?l??l????"},
        {"body: none, mask: F4, mask_color: none", "llllbllll"},
        {"view: plan, setup: R", "wwlwwlwwl"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(front_of(cases[i][0], 0), cases[i][1], "%s: %s", cases[i][0],
                         front_of(cases[i][0], 0));
}

Test(cube_item, moves_keep_their_times_and_pauses)
{
    const char *keys = "moves: R U, delay: 1s, move_time: 0.5s, move_pause: 1s";
    cr_expect_str_eq(front_of(keys, 30), "lllllllll");
    cr_expect_str_eq(front_of(keys, 45), "llyllylly");
    cr_expect_str_eq(front_of(keys, 75), "llyllylly");
    cr_expect_str_eq(front_of(keys, 90), "rrrllylly");
    cr_expect_eq(tempera_scene_frame_count(loaded_scene()), 91);
}

Test(cube_item, text_can_name_the_current_move)
{
    const char *form = HEAD_ON "world: [cube: {id: c, moves: \"R U2' F\", ease: linear}]\noverlay: "
                               "[text: {text: \"%s\", at: [5, 30]}]";
    LOAD_SCENE(format_text(form, "U2' 2 3 1.5 54"));
    uint64_t expected = scene_hash(18);
    LOAD_SCENE(format_text(form, "{c.move} {c.number} {c.count} {c.step:.1f} {len(c.facelets)}"));
    cr_expect_eq(scene_hash(18), expected);
}

Test(cube_item, flat_views_lay_the_faces_out)
{
    load_cube("view: net, setup: R");
    double pitch = 62.4;
    cr_expect_str_eq(face_about(0, 150 - pitch / 2, 150 - pitch, 20), "wwlwwlwwl");
    cr_expect_str_eq(face_about(0, 150 - 1.5 * pitch, 150, 20), "ccccccccc");
    cr_expect_str_eq(face_about(0, 150 + 1.5 * pitch, 150, 20), "wbbwbbwbb");
    cr_expect_str_eq(face_about(0, 150 - pitch / 2, 150 + pitch, 20), "yybyybyyb");
    load_cube("view: plan");
    cr_expect_str_eq(face_about(0, 150, 150, 33.5), ".b.cwr.l.");
}

Test(cube_item, pieces_part_and_hidden_faces_show)
{
    load_cube("explode: 1");
    cr_expect_str_eq(face_about(0, 150, 150, 40), "lllllllll");
    cr_expect_str_eq(face_about(0, 150, 150, 20), "....l....");
    load_cube("hints: true, rotate: {y: -45, x: 35}");
    int hinted[] = {scene_count(0, CYAN), scene_count(0, BLUE), scene_count(0, YELLOW)};
    for (int i = 0; i < 3; i++)
        cr_expect(hinted[i] > 800, "%d", hinted[i]);
    load_cube("view: see-through, body: black, body_opacity: 0.2, sticker_opacity: 1, mask: F4, "
              "mask_color: none");
    cr_expect_eq(scene_pixel(0, 150, 150) & 0xFFFFFF00, BLACK);
    cr_expect_geq(scene_pixel(0, 150, 150) & 0xFF, 0x90);
    load_cube("size: 12");
    int stickered = scene_count(0, BLACK);
    load_cube("size: 12, stickerless: true");
    cr_expect_lt(scene_count(0, BLACK), stickered * 2 / 3);
}

static uint64_t hash_of(const char *keys)
{
    load_cube(keys);
    return scene_hash(0);
}

Test(cube_item, arrows_join_their_stickers_with_the_head_last)
{
    load_cube("size: 12, arrows: FL>FR");
    cr_expect_str_eq(face_about(0, 150, 150, 50), "lllmmmlll");
    cr_expect_gt(scene_count_in(0, MAGENTA, 150, 0, 300, 300),
                 scene_count_in(0, MAGENTA, 0, 0, 150, 300));
    load_cube("size: 12, arrows: F3F5F1-blue");
    cr_expect_eq(scene_pixel(0, 150, 70), BLUE);
    cr_expect_eq(scene_pixel(0, 150, 150), LIME);
    load_cube("size: 12, arrows: F3F5-s4");
    cr_expect_str_eq(face_about(0, 150, 150, 55), "llllmllll");
}

Test(cube_item, worked_out_arrows_follow_the_pieces)
{
#define T_PERM "view: plan, size: 9, case: R U R' U' R' F R2 U' R' U' R U R' F', arrows: "
    cr_expect_eq(hash_of(T_PERM "auto"), hash_of(T_PERM "UBR<>UFR UL<>UR"));
    cr_expect_eq(hash_of(T_PERM "edges"), hash_of(T_PERM "UL<>UR"));
    // The Aa permutation goes clockwise, whichever way up it leaves the cube.
#define A_PERM "view: plan, size: 9, case: x R' U R' D2 R U' R' D2 R2, arrows: "
    cr_expect_eq(hash_of(A_PERM "corners"), hash_of(A_PERM "UBL>UBR UBR>UFR UFR>UBL"));
}

Test(cube_item, worked_out_arrows_supply_the_last_turn_of_the_top)
{
#define UNIFORM "view: plan, size: 9, colors: wwwwww, "
    static const char *const cases[][2] = {
        {"R U R' F' R U R' U' R' F R2 U' R'", "UBR<>UFR UR<>UF"}, // Jb
        {"M2 U M2 U2 M2 U M2 U", "UB<>UF UL<>UR"},                // H
        {"R2 U R' U R' U' R U' R2 U' D R' U R D'", "UBL>UBR UB>UL UBR>UFL UL>UR UR>UB UFL>UBL"},
        {"U", "UBL>UBR UB>UR UBR>UFR UL>UB UR>UF UFL>UBL UF>UL UFR>UFL"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *worked_out = format_text(UNIFORM "arrows: auto, case: %s", cases[i][0]);
        const char *written = format_text(UNIFORM "arrows: %s", cases[i][1]);
        cr_expect_eq(hash_of(worked_out), hash_of(written), "%s", cases[i][0]);
    }
}

Test(cube_item, opposite_arrows_become_one_with_two_heads)
{
    cr_expect_eq(hash_of("size: 12, arrows: F3F5 F5F3"), hash_of("size: 12, arrows: F3<>F5"));
    load_cube("size: 12, arrows: F3F5-red F5F3-blue");
    cr_expect(scene_count(0, RED) > 0 && scene_count(0, BLUE) > 0);
}

Test(cube_item, turn_arrows_lie_on_their_layer_and_point_its_way)
{
    load_cube("size: 12, turn: R");
    cr_expect_eq(scene_count_in(0, MAGENTA, 0, 0, 190, 300), 0);
    cr_expect_gt(scene_count_in(0, MAGENTA, 0, 0, 300, 150),
                 scene_count_in(0, MAGENTA, 0, 150, 300, 300));
    load_cube("size: 12, moves: D, turn: next");
    cr_expect_eq(scene_count_in(0, MAGENTA, 0, 0, 300, 190), 0);
    cr_expect_gt(scene_count_in(0, MAGENTA, 150, 0, 300, 300),
                 scene_count_in(0, MAGENTA, 0, 0, 150, 300));
    load_cube("size: 12, turn: F");
    cr_expect_gt(scene_count_in(0, MAGENTA, 150, 0, 300, 300),
                 scene_count_in(0, MAGENTA, 0, 0, 150, 300));
}

Test(cube_item, labels_travel_with_their_stickers)
{
#define PLAIN "size: 12, colors: wwwwww, "
    cr_expect_neq(hash_of(PLAIN "labels: FU=A"), hash_of(PLAIN));
    cr_expect_eq(hash_of(PLAIN "labels: RU=A, setup: U"), hash_of(PLAIN "labels: F1=A"));
    cr_expect_eq(hash_of(PLAIN "labels: faces"), hash_of(PLAIN "labels: F=F"));
    cr_expect_eq(hash_of(PLAIN "labels: speffz"),
                 hash_of(PLAIN "labels: F0=I F1=I F2=J F5=J F8=K F7=K F6=L F3=L"));
    cr_expect_eq(
        hash_of(PLAIN "layers: 1, view: net, labels: numbers"),
        hash_of(PLAIN "layers: 1, view: net, labels: U0=U0 R0=R0 F0=F0 D0=D0 L0=L0 B0=B0"));
    cr_expect_neq(hash_of(PLAIN "labels: F=A, moves: F, step: 0.5"),
                  hash_of(PLAIN "moves: F, step: 0.5"));
}

Test(cube_item, the_caption_marks_the_current_move)
{
    const tempera_color mark = 0xFF2F6FDE;
    load_cube("size: 6, moves: R U, caption: true, title: Two");
    for (int move = 0; move < 2; move++) {
        int32_t frame = 6 + 12 * move;
        cr_expect_gt(scene_count_in(frame, mark, 150 * move, 250, 150 + 150 * move, 300), 100);
        cr_expect_eq(scene_count_in(frame, mark, 150 - 150 * move, 0, 300 - 150 * move, 300), 0);
        cr_expect_gt(scene_coverage_in(frame, 0, 0, 300, 45), 0, "the title");
    }
    cr_expect_eq(scene_count(24, mark), 0);
    load_cube("size: 6, moves: (R U)100, caption: true, step: 70.5");
    cr_expect_gt(scene_count(0, mark), 0);
}

Test(cube_item, a_strip_shows_the_state_before_each_move)
{
    load_cube("moves: y y y y, strip: true, columns: 2");
    const tempera_color fronts[] = {LIME, RED, BLUE, CYAN};
    for (int i = 0; i < 4; i++) {
        int left = i % 2 * 150, top = i / 2 * 150;
        cr_expect_gt(scene_count_in(0, fronts[i], left, top, left + 150, top + 150), 1000);
    }
    cr_expect_eq(tempera_scene_frame_count(loaded_scene()), 1);
}

Test(cube_item, errors_name_the_cause)
{
    static const char *const cases[][2] = {
        {"moves: R Q", "6:25: expected a move"},
        {"moves: \"R // \\u00E9\\nQ\"", "not 'Q'"},
        {"moves: [R, U]", "put it in quotes"},
        {"moves: R // first\n  U", "swallow the moves after it"},
        {"mask: UD", "there is no piece UD"},
        {"mask: ufr", "write capitals"},
        {"layers: 2, mask: [UFR, UF]", "has no piece UF"},
        {"show: U9", "from 0 to 8"},
        {"show: U5-2", "lower number"},
        {"paint: UFR", "= and a colour"},
        {"paint: UFR=gld", "gold"},
        {"labels: UF", "= and a label"},
        {"labels: spefz", "faces, numbers, speffz"},
        {"arrows: UF UB", "> or <>"},
        {"arrows: all", "auto, corners, edges"},
        {"colors: colourblind", "colorblind"},
        {"colors: [red, blue]", "not 2"},
        {"turn: (R)25", "limit of 24 moves"},
        {"strip: true, layers: 33, moves: (R)99", "limit of 500000 stickers"},
        {"strip: true", "from 1 to 400 moves"},
        {"layers: 33, case: (R)9999, moves: (U)9999", "past the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = ERRORS_OF(scene_of_cube(cases[i][0]));
        ASSERT_HOLDS(message, cases[i][1]);
    }
}

Test(cube_item, a_mirrored_cube_keeps_its_labels)
{
    LOAD_SCENE("size: [90, 90]\nbackground: none\ncamera: {at: [0, 0, 9]}\nlight: none\n"
               "world: [cube: {layers: 1, scale: [-1, 1, 1], labels: F0=I, colors: {F: white}}]");
    cr_assert_lt(scene_pixel(0, 45, 45) & 0xFF, 0x80);
    cr_assert_eq(scene_pixel(0, 30, 45), 0xFFFFFFFF);
}
