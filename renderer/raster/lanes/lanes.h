// The operations on lanes, for the instruction set that the source file has asked for.
#pragma once

#if defined LANES_USE_AVX512
#include "renderer/raster/lanes/patterns_avx512.h"
#elif defined LANES_USE_AVX2
#include "renderer/raster/lanes/patterns_avx2.h"
#elif defined LANES_USE_NEON
#include "renderer/raster/lanes/patterns_neon.h"
#else
#include "renderer/raster/lanes/patterns_portable.h"
#endif

#if WIDE_ROWS == 2
#include "renderer/raster/lanes/two_rows.h"
#else
#include "renderer/raster/lanes/one_row.h"
#endif

LANES_INLINE f32x8 lanes_clamp(f32x8 x, f32x8 low, f32x8 high)
{
    return lanes_min(lanes_max(x, low), high);
}

LANES_INLINE f64x4 four_clamp(f64x4 x, double low, double high)
{
    return four_min(four_max(x, four_of(low)), four_of(high));
}

/// Compilers turn maths_clamp into branches, which the kernels would often guess wrong.
LANES_INLINE double steady_clamp(double x, double low, double high)
{
    return four_clamp(four_of(x), low, high)[0];
}

LANES_INLINE bool lanes_all_zero(u32x8 n)
{
    return lanes_have_all(lanes_of(0), n);
}

LANES_INLINE wide_u32 wide_repeat(u32x8 row)
{
    return wide_of_rows(row, row);
}

LANES_INLINE wide_f32 wide_abs(wide_f32 x)
{
    return (wide_f32)((wide_u32)x & 0x7FFFFFFF);
}

LANES_INLINE u32x8 wide_sum_of_rows(wide_u32 n)
{
    return WIDE_ROWS == 1 ? wide_row(n, 0) : wide_row(n, 0) + wide_row(n, 1);
}
