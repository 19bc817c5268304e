#include "base/union_find.h"

#include <criterion/criterion.h>

#include "base/array.h"

Test(union_find, joined_indices_share_the_root_of_the_second)
{
    uint32_t parents[6];
    union_find_reset(parents, COUNT_OF(parents));
    union_find_join(parents, 0, 1);
    union_find_join(parents, 3, 2);
    union_find_join(parents, 0, 3);
    union_find_join(parents, 1, 3);
    const uint32_t roots[] = {2, 2, 2, 2, 4, 5};
    for (uint32_t i = 0; i < COUNT_OF(roots); i++)
        cr_expect_eq(union_find_root(parents, i), roots[i]);
}
