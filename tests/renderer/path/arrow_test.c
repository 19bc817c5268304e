#include "renderer/path/arrow.h"

#include "tests/renderer/path/fixture.h"

static path_builder other, third;

Test(arrow, has_its_tips_on_the_ends_of_its_spine)
{
    LINE({10, 50}, {110, 50});
    arrow_style style = {4, 20, 16, true, true};
    arrow_split(path_of(&drawn), &style, &other, &third);
    box2 heads = path_bounds(path_of(&third)), shaft = path_bounds(path_of(&other));
    cr_assert(heads.low.x == 10 && heads.high.x == 110 && heads.low.y == 42 && heads.high.y == 58);
    cr_assert(shaft.low.x > 10 && shaft.low.x < 26 && shaft.high.x > 94 && shaft.high.x < 110);

    // In one piece, it is the two heads and the shaft between their necks.
    double between_necks = third.points.items[5].x - third.points.items[0].x;
    double expected = filled_area(&third) + 4 * between_necks;
    path_clear(&other);
    arrow_outline(&other, path_of(&drawn), &style, 0.01);
    ASSERT_NEAR(filled_area(&other), expected, 1e-9);
}

Test(arrow, a_short_one_stays_within_its_spine)
{
    arrow_style style = {2, .head_at_end = true};
    LINE({10, 50}, {14, 50});
    arrow_outline(&other, path_of(&drawn), &style, 0.01);
    cr_assert_eq(path_bounds(path_of(&other)).low.x, 10);
    LINE({10, 50}, {10, 50});
    arrow_split(path_of(&drawn), &style, &third, &third);
    cr_assert_eq(third.verbs.count, 0);
}
