#include "scenes/model/theme.h"

#include "base/array.h"
#include "base/color.h"
#include "base/status.h"

const key_spec scene_theme_key = {
    "theme", KEY_CHOICE, KEY_CONSTANT, .choices = WORDS("plain", "light", "dark", "paper", "chalk"),
    .help =
        "A look for the whole scene: its background, fonts, colours and line widths. `light` is "
        "for print and `dark` for video. Expressions have its colours, as in `theme.red`."};

static const char LARGE_TEXT[] =
    "{text: {size: 32}, label: {size: 24}, brace: {size: 28}, math: {size: 48}, "
    "axes: {text_size: 20}}";

// In the order of the key's words.
static const scene_theme themes[] = {
    {.background = 0xFFFFFFFF,
     .dark_ink = 0xFF1F2430,
     .light_ink = 0xFFF7F5F0,
     .muted = 0xFF6B7280,
     .panel = 0xFFF1F2F4,
     .palette = {0xFF2F6FDE, 0xFFF08A24, 0xFF12A594, 0xFFE5484D, 0xFF8E5CD9, 0xFFF5C542},
     .solid = 0xFF5B8FE8,
     .line_scale = 1},
    // After the palette of Okabe and Ito, which colour-blind readers can tell apart.
    {.background = 0xFFFFFFFF,
     .dark_ink = 0xFF000000,
     .light_ink = 0xFFFFFFFF,
     .muted = 0xFF5A5A5A,
     .panel = 0xFFF2F2F2,
     .palette = {0xFF0072B2, 0xFFE69F00, 0xFF009E73, 0xFFD55E00, 0xFFCC79A7, 0xFFD9C420},
     .solid = 0xFF56A4DC,
     .line_scale = 0.75,
     .defaults =
         "{text: {size: 20, font: serif}, label: {font: serif}, brace: {font: serif}, axes: {font: "
         "serif}, plot: {font: serif}}"},
    // Bright and heavy enough to survive a video's compression.
    {.background = 0xFF10131A,
     .dark_ink = 0xFF10131A,
     .light_ink = 0xFFF2F4F8,
     .muted = 0xFF8D96A8,
     .panel = 0xFF1C212D,
     .palette = {0xFF58B9F0, 0xFFFFA24D, 0xFF6FD694, 0xFFFF6B6B, 0xFFB794F6, 0xFFFFDE59},
     .solid = 0xFF4AA3E0,
     .line_scale = 1.6,
     .defaults = LARGE_TEXT},
    {.background = 0xFFF7F5F0,
     .dark_ink = 0xFF1F2430,
     .light_ink = 0xFFF7F5F0,
     .muted = 0xFF6B7280,
     .panel = 0xFFECE8DF,
     .palette = {0xFF2F6FDE, 0xFFF08A24, 0xFF12A594, 0xFFE5484D, 0xFF8E5CD9, 0xFFE9B51C},
     .solid = 0xFF5B8FE8,
     .line_scale = 1.25,
     .defaults = "{text: {size: 26}, brace: {size: 24}, math: {size: 40}, axes: {text_size: 17}}"},
    {.background = 0xFF22372E,
     .dark_ink = 0xFF16241E,
     .light_ink = 0xFFF4F1E6,
     .muted = 0xFF9DB0A5,
     .panel = 0xFF2C463B,
     .palette = {0xFF9CD2F2, 0xFFF7BE8A, 0xFFB4E5A6, 0xFFF59B9B, 0xFFD3B8F2, 0xFFF7EC9A},
     .solid = 0xFF8CC4E6,
     .line_scale = 1.6,
     .defaults = LARGE_TEXT},
};

const scene_theme *theme_at(int choice)
{
    return &themes[choice == KEY_NO_CHOICE ? 0 : choice];
}

tempera_color theme_ink_on(const scene_theme *theme, tempera_color ground)
{
    // Luma by the weights of Rec. 601, in thousandths. Dark ink reads better from a level of 140.
    int luma = 299 * color_red(ground) + 587 * color_green(ground) + 114 * color_blue(ground);
    return luma > 140000 ? theme->dark_ink : theme->light_ink;
}

tempera_status theme_record(const scene_theme *theme, arena *pool, value *out)
{
    value *palette = ARENA_NEW(pool, value, THEME_COLORS);
    TRY(status_of_memory(palette));
    for (int i = 0; i < THEME_COLORS; i++)
        palette[i] = value_color(theme->palette[i]);
    const value_field fields[] = {
        {"background", value_color(theme->background)},
        {"ink", value_color(theme_ink_on(theme, theme->background))},
        {"muted", value_color(theme->muted)},
        {"panel", value_color(theme->panel)},
        {"palette", value_list(palette, THEME_COLORS)},
        {"blue", palette[THEME_BLUE]},
        {"orange", palette[THEME_ORANGE]},
        {"green", palette[THEME_GREEN]},
        {"red", palette[THEME_RED]},
        {"purple", palette[THEME_PURPLE]},
        {"yellow", palette[THEME_YELLOW]},
    };
    *out = value_record(arena_copy(pool, fields, sizeof fields), COUNT_OF(fields));
    return status_of_memory(out->fields);
}
