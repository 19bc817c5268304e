#define LANES_USE_NEON
#include "renderer/output/deflate/changes.h"

#ifdef __aarch64__
#include "renderer/output/deflate/put_kernels.h"
#include "renderer/output/deflate/scan_kernels.h"

const change_kernels change_kernels_neon = {add_band, put_rows};
#endif
