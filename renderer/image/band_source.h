// A picture that is produced a band of rows at a time, so that its reader needs no framebuffer.
// This is all that the rasterizer and the encoders know of each other.
#pragma once
#include <tempera/base.h>

typedef struct band band;
typedef struct band_store band_store;

typedef struct {
    int32_t width, height;
    bool has_alpha; ///< If not, every pixel is opaque.
    /// Prepares the bands from `first` up to `end`. Can only run out of memory.
    tempera_status (*begin)(void *context, int32_t first, int32_t end);
    /// Returns the same memory every time, which the reader may change; NULL if memory ran out or
    /// the work was cancelled.
    band *(*read)(void *context, int32_t index);
    void *context;
    double dpi; ///< For the file to record; zero for none.
} band_source;
