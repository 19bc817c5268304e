#define LANES_USE_AVX512
#include "renderer/output/deflate/changes.h"

#ifdef __x86_64__
#include "renderer/output/deflate/put_kernels.h"
#include "renderer/output/deflate/scan_kernels.h"

const change_kernels change_kernels_avx512 = {add_band, put_rows};
#endif
