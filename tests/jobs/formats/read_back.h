// The sample scene's frames as they are drawn, and as ffmpeg reads them back from a file.
#pragma once
#include <stdlib.h>

#include "tests/support/program.h"

/// RGBA, one frame after another.
typedef struct {
    const uint8_t *bytes;
    size_t size;
} frames;

static inline frames frames_of(run_result result)
{
    return (frames){(const uint8_t *)result.out, result.out_size};
}

/// Also writes the outputs among `options`.
static inline frames render(const char *options)
{
    return frames_of(SHELL("tempera render scene.yaml -o - %s", options));
}

static inline frames decode(const char *input, const char *filter)
{
    return frames_of(SHELL("ffmpeg -v error -xerror %s -vsync passthrough -vf format=rgba%s "
                           "-f rawvideo -",
                           input, filter));
}

/// Colours count only where either pixel is not clear.
static inline double mean_error(frames a, frames b)
{
    cr_assert_eq(a.size, b.size, "%zu bytes, and %zu", a.size, b.size);
    double sum = 0;
    for (size_t i = 0; i < a.size; i++)
        sum += a.bytes[i | 3] || b.bytes[i | 3] ? abs(a.bytes[i] - b.bytes[i]) : 0;
    return sum / (double)a.size;
}
