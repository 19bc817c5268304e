// The colours that scenes in tests name, as CSS defines them, and comparing colours.
#pragma once
#include <stdlib.h>

#include "base/color.h"

#define BLACK 0xFF000000
#define GRAY 0xFF808080
#define WHITE 0xFFFFFFFF
#define RED 0xFFFF0000
#define LIME 0xFF00FF00
#define BLUE 0xFF0000FF
#define YELLOW 0xFFFFFF00
#define CYAN 0xFF00FFFF
#define MAGENTA 0xFFFF00FF

/// From red, green, blue and alpha, as an image holds them.
static inline tempera_color color_of_bytes(const uint8_t bytes[4])
{
    return (tempera_color)bytes[3] << 24 | bytes[0] << 16 | bytes[1] << 8 | bytes[2];
}

/// The greatest difference in any of the four channels.
static inline int color_distance(tempera_color a, tempera_color b)
{
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        int apart = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        most = apart > most ? apart : most;
    }
    return most;
}
