// Taking a tempera_color apart, putting one together, and mixing two.
#pragma once
#include <tempera/base.h>

#include "base/maths.h"

static inline uint8_t color_alpha(tempera_color color)
{
    return (uint8_t)(color >> 24);
}

static inline uint8_t color_red(tempera_color color)
{
    return (uint8_t)(color >> 16);
}

static inline uint8_t color_green(tempera_color color)
{
    return (uint8_t)(color >> 8);
}

static inline uint8_t color_blue(tempera_color color)
{
    return (uint8_t)color;
}

/// Rounds to the nearest of 0 to 255.
static inline uint32_t color_channel(double level)
{
    return (uint32_t)(maths_clamp(level, 0, 255) + 0.5);
}

/// Each level is from 0 to 255.
static inline tempera_color color_from_levels(double red, double green, double blue, double alpha)
{
    return color_channel(alpha) << 24 | color_channel(red) << 16 | color_channel(green) << 8 |
           color_channel(blue);
}

static inline tempera_color color_fade(tempera_color color, double opacity)
{
    return color_channel(color_alpha(color) * opacity) << 24 | (color & 0xFFFFFF);
}

/// Weighted by alpha, as in CSS, so that a fade from `none` does not pass through grey.
static inline tempera_color color_mix(tempera_color from, tempera_color to, double fraction)
{
    double alpha = maths_mix(color_alpha(from), color_alpha(to), fraction);
    double weight = alpha > 0 ? color_alpha(to) * fraction / alpha : fraction;
    return color_from_levels(maths_mix(color_red(from), color_red(to), weight),
                             maths_mix(color_green(from), color_green(to), weight),
                             maths_mix(color_blue(from), color_blue(to), weight), alpha);
}

/// The colour as seen through a tint; its alpha stays.
static inline tempera_color color_tinted(tempera_color color, tempera_color tint)
{
    double fraction = color_alpha(tint) / 255.0;
    return color_from_levels(maths_mix(color_red(color), color_red(tint), fraction),
                             maths_mix(color_green(color), color_green(tint), fraction),
                             maths_mix(color_blue(color), color_blue(tint), fraction),
                             color_alpha(color));
}

/// The hue is in degrees, and the rest are from 0 to 1.
static inline tempera_color color_from_hsl(double hue, double saturation, double lightness,
                                           double alpha)
{
    lightness = maths_clamp(lightness, 0, 1);
    double reach = maths_clamp(saturation, 0, 1) * maths_min(lightness, 1 - lightness);
    double levels[3];
    for (int i = 0; i < 3; i++) {
        // A channel is full within 60 degrees of its own hue, and gone beyond 120.
        double apart = fabs(maths_mod(hue - 120 * i + 180, 360) - 180);
        levels[i] = 255 * (lightness + reach * maths_clamp((90 - apart) / 30, -1, 1));
    }
    return color_from_levels(levels[0], levels[1], levels[2], 255 * alpha);
}
