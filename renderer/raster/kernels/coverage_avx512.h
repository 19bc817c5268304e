// The operations of coverage_portable.h, for AVX-512.
#pragma once
#include "base/simd/avx2.h"
#include "renderer/raster/kernels/tabulate.h"

typedef uint8_t u8x64 __attribute__((vector_size(64)));

/// The vector whose byte i is rule(i).
#define BYTES_BY(rule) ((__m512i)(u8x64){EACH_OF_64(rule)})

#define EVEN_BYTE(i) (2 * (i))
#define OWN_BIT(i) (1 << (i) % 8)
#define PIXEL_BY_PIXEL(i) ((i) / 32 * 32 + (i) % 4 * 8 + (i) % 32 / 4)
#define LOW_HALF(i) ((i) / 4 * 4 + (i) % 2 + (i) / 2 % 2 * 64)

/// A bit for each pixel from the limit on.
SIMD_INLINE __m512i pixels_from(const int16_t *limits, int16_t x)
{
    __m512i columns = _mm512_subs_epu16(_mm512_loadu_si512(limits), _mm512_set1_epi16(x));
    return _mm512_sllv_epi16(_mm512_set1_epi16(-1), columns);
}

SIMD_INLINE wide_u32 mask_between(const int16_t *one_side, const int16_t *other, int16_t x)
{
    return (wide_u32)_mm512_permutex2var_epi8(
        pixels_from(one_side, x) ^ pixels_from(other, x), BYTES_BY(EVEN_BYTE),
        pixels_from(one_side + 32, x) ^ pixels_from(other + 32, x));
}

SIMD_INLINE wide_u32 mask_counts(wide_u32 mask)
{
    // Multiplying by each block of eight samples, as a matrix of bits, transposes it.
    __m512i by_pixel = _mm512_gf2p8affine_epi64_epi8(BYTES_BY(OWN_BIT), (__m512i)mask, 0);
    return (wide_u32)_mm512_popcnt_epi32(
        _mm512_permutexvar_epi8(BYTES_BY(PIXEL_BY_PIXEL), by_pixel));
}

SIMD_INLINE wide_i16 mask_keep(const uint8_t *mask, int sample, wide_i16 values)
{
    __mmask32 four_samples;
    memcpy(&four_samples, mask + sample, sizeof four_samples);
    return (wide_i16)_mm512_maskz_mov_epi16(four_samples, (__m512i)values);
}

SIMD_INLINE wide_i16 wide_low_halves(wide_u32 even, wide_u32 odd)
{
    return (wide_i16)_mm512_permutex2var_epi8((__m512i)even, BYTES_BY(LOW_HALF), (__m512i)odd);
}

SIMD_INLINE wide_i16 wide_choose_between(wide_i16 n, wide_i16 a, wide_i16 b, wide_i16 in,
                                         wide_i16 out)
{
    __mmask32 between = _kxor_mask32(_mm512_cmpgt_epi16_mask((__m512i)a, (__m512i)n),
                                     _mm512_cmpgt_epi16_mask((__m512i)b, (__m512i)n));
    return (wide_i16)_mm512_mask_blend_epi16(between, (__m512i)out, (__m512i)in);
}
