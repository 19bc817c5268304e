// Operations on wide vectors where they hold one row. These define the answer of two_rows.h.
#pragma once

#define wide_min lanes_min
#define wide_max lanes_max
#define wide_scale lanes_scale
#define wide_have_all lanes_have_all

/// From the first of some rows and the last.
LANES_INLINE wide_u32 wide_of_rows(u32x8 first, u32x8 last)
{
    (void)last;
    return first;
}

LANES_INLINE u32x8 wide_row(wide_u32 n, int row)
{
    (void)row;
    return n;
}

/// Fills each row with one of the values, from values[first] on.
LANES_INLINE wide_f32 wide_spread(const f32x8 *values, int32_t first)
{
    return lanes_of_float((*values)[first]);
}
