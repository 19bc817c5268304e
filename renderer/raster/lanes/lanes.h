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

LANES_INLINE f32x8 lanes_clamp(f32x8 x, f32x8 low, f32x8 high)
{
    return lanes_min(lanes_max(x, low), high);
}

LANES_INLINE bool lanes_all_zero(u32x8 n)
{
    return lanes_have_all(lanes_of(0), n);
}
