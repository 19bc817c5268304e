// Which build of the kernels to run.
#pragma once

typedef enum {
    LANES_PORTABLE,
    LANES_AVX2,
} lanes_choice;

/// The quickest that this processor runs, unless TEMPERA_SIMD is "off".
lanes_choice lanes_choose(void);
