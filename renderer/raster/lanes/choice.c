#include "renderer/raster/lanes/choice.h"

#include <stdlib.h>
#include <string.h>

lanes_choice lanes_choose(void)
{
    const char *setting = getenv("TEMPERA_SIMD");
    if (setting && strcmp(setting, "off") == 0)
        return LANES_PORTABLE;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return LANES_AVX2;
#endif
    return LANES_PORTABLE;
}
