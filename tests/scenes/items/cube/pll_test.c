#include <criterion/criterion.h>
#include <string.h>
#include <tempera/scenes.h>

#include "tests/support/support.h"

enum {
    CASES = 21,
    FACELETS = 54,
};

/// The state that an algorithm solves, with the top layer turned before and after it.
static void find_case(const char *algorithm, int before, int after, char out[FACELETS + 1])
{
    const char *moves = format_text("U%d %s U%d", before, algorithm, after);
    tempera_cube *cube;
    cr_assert_eq(tempera_cube_create(NULL, &cube, NULL), TEMPERA_OK);
    cr_assert_eq(tempera_cube_undo(cube, moves, NULL), TEMPERA_OK, "%s", algorithm);
    memcpy(out, tempera_cube_facelets(cube), FACELETS + 1);
    tempera_cube_destroy(cube);
}

Test(pll, the_gallerys_cases_move_only_the_last_layer_and_all_differ)
{
    char *text = strdup(read_bytes(project_path("scenes/gallery/pll.csv"), NULL)),
         *rest = strchr(text, '\n') + 1;
    char states[CASES + 1][FACELETS + 1], turned[FACELETS + 1];
    find_case("", 0, 0, states[0]);
    int count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line;) {
        cr_assert_leq(++count, CASES);
        const char *algorithm = strchr(line, ',') + 1;
        find_case(algorithm, 0, 0, states[count]);
        for (int i = 0; i < FACELETS; i++)
            if (i % 9 >= 3 || i / 9 == 0 || i / 9 == 3)
                cr_expect_eq(states[count][i], states[0][i], "%s moves facelet %d", line, i);
        for (int turns = 0; turns < 16; turns++) {
            find_case(algorithm, turns / 4, turns % 4, turned);
            for (int earlier = 0; earlier < count; earlier++)
                cr_expect_str_neq(turned, states[earlier], "%s repeats case %d", line, earlier);
        }
    }
    cr_expect_eq(count, CASES);
    free(text);
}
