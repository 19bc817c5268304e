#include <criterion/criterion.h>

#include "tests/scenes/items/cube/fixture.h"

// Within a sticker of each face in the default view, 128 px square.
#define ON_U 64, 26
#define ON_F 39, 73
#define ON_R 89, 73
#define OUTSIDE 2, 2

static uint64_t draw(const char *url)
{
    const char *message = TRY_FIGURE("url", url);
    cr_assert_str_empty(message, "%s: %s", url, message);
    return scene_hash(0);
}

Test(visualcube, parameters_set_the_colours)
{
    static const struct {
        const char *url;
        int x, y;
        tempera_color color;
    } cases[] = {
        {"fmt=svg", ON_U, 0xFFFEFE00},
        {"fmt=svg", ON_F, 0xFF0000F2},
        {"fmt=svg", ON_R, 0xFFEE0000},
        {"fmt=svg", OUTSIDE, WHITE},
        {"bg=t", OUTSIDE, 0},
        {"bg=#1a2b3c", OUTSIDE, 0xFF1A2B3C},
        {"sch=wrgyob", ON_F, 0xFF00D800},
        {"sch=pink,123,w,w,w,w", ON_R, 0xFF112233},
        {"alg=y", ON_F, 0xFFEE0000},
        {"case=y", ON_F, 0xFFFFA100},
        {"case=y&alg=x", ON_U, 0xFFFFA100},
        {"r=y135x-34", ON_F, 0xFFEE0000},
        {"stage=oll", ON_F, 0xFF404040},
        {"pzl=1&fd=bo", ON_U, 0xFF00D800},
        {"pzl=1&fd=bo", ON_R, GRAY},
        {"pzl=1&fd=bo", ON_F, 0xFF404040},
        {"pzl=1&fd=t&cc=m", ON_U, 0xFFA83DD9},
        {"pzl=1&fd=bbb&fc=sp", ON_R, 0xFFF33D7B},
        {"pzl=1&fc=sp", ON_F, 0xFF0000F2},
        {"fo=0&co=0", ON_F, WHITE},
        {"fo=0", ON_F, BLACK},
        {"view=plan", 64, 64, 0xFFFEFE00},
        {"view=plan", 64, 111, 0xFF0000F2},
        {"size=300&view=plan&arw=U3U5", 150, 150, GRAY},
        {"size=300&view=plan&arw=U3U5&ac=r", 150, 150, 0xFFEE0000},
        {"size=300&view=plan&arw=U0U2,U3U5-s8-i5-blue", 150, 150, 0xFF0000F2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw(cases[i].url);
        cr_expect_eq(scene_pixel(0, cases[i].x, cases[i].y), cases[i].color, "%s: %08X",
                     cases[i].url, scene_pixel(0, cases[i].x, cases[i].y));
    }
}

Test(visualcube, a_url_means_the_same_however_it_is_copied)
{
    uint64_t plain = draw("case=R U R'&pzl=2");
    cr_expect(tempera_scene_width(loaded_scene()) == 128 &&
              tempera_scene_height(loaded_scene()) == 128);
    cr_expect_eq(draw("https://example.org/visualcube.php?fmt=png&case=R%20U+R%27&pzl=2#top"),
                 plain);
    cr_expect_eq(draw("visualcube.svg?case=RUR&#39;&amp;PZL=2&r=y45x-34&dist=5&bg="), plain);
    cr_expect_eq(draw("?case=RUR%E2%80%99&pzl=2\n"), plain);
    cr_expect_eq(draw("case=RUR%2527&pzl=2"), plain);
    cr_expect_neq(draw("case=RUR'&pzl=2&dist=2"), plain);
    cr_expect_eq(draw("view=trans&stage=oll"),
                 draw("cc=s&co=50&fd=uuuuuuuuu"
                      "ttttttttttttttttttttttttttttttttttttttttttttt"));
}

Test(visualcube, slips_are_drawn_as_visualcube_draws_them_with_a_warning)
{
    static const char *const cases[][2] = {
        {"view=top", "pzl=3"},
        {"alg=R,+U;+F''", "alg=RUF'"},
        {"case=[R+U]+(F2", "case=RUF2"},
        {"pzl=5&alg=3Rw2!+'+U", "pzl=5&alg=3Rw2+U"},
        {"r=y30,x-20;", "r=y30x-20"},
        {"r=none", "pzl=3"},
        {"stage=nothing", "pzl=3"},
        {"fd=uuq", "pzl=3"},
        {"sch=wrg&bg=12345&cc=q&co=x&fmt=bmp", "pzl=3"},
        {"dist=0", "dist=1"},
        {"arw=U0U2;-zz-red,U1,U3U99", "arw=U0U2-red"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t clean = draw(cases[i][1]);

        ASSERT_HOLDS(TRY_FIGURE("url", cases[i][0]), "warning");
        cr_expect_eq(scene_hash(0), clean, "%s", cases[i][0]);
    }
}

Test(visualcube, flags_win_over_the_url)
{
    cr_assert_str_empty(TRY_FIGURE("size", "64", "url", "size=200&alg=R", "title", "R"));
    cr_expect(tempera_scene_width(loaded_scene()) == 64 &&
              tempera_scene_height(loaded_scene()) > 64);
}

Test(visualcube, messages_name_the_parameter)
{
    static const char *const cases[][2] = {
        {"pzl=3&colour=red", "warning: the parameter 'colour'"},
        {"pzl=2.5", "pzl takes a whole number"},
        {"pzl=mega", "the puzzle 'mega'"},
        {"co=101", "from 0 to 100"},
        {"view=top", "plan or trans"},
        {"r=w45", "r takes turns"},
        {"sch=wrg", "six letters"},
        {"bg=12345", "bg takes a colour"},
        {"fd=uuq", "urfdlbnot"},
        {"pzl=1&fc=wwwwwww", "past 6 are left out"},
        {"arw=U0U2-zz", "arw takes arrows"},
        {"alg=R+Q", "it is read as 'R'"},
        {"alg=5R", "a layer that a 3x3 cube lacks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = TRY_FIGURE("url", cases[i][0]);
        ASSERT_HOLDS(message, cases[i][1]);
    }
    ASSERT_HOLDS(TRY_FIGURE("veiw", "plan"), "did you mean 'view'");
}
