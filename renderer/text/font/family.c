#include "renderer/text/font/family.h"

#include <string.h>

#include "base/array.h"
#include "base/embed.h"
#include "base/utf8.h"

// Each of these has its checksum in fonts.sha256, and its licence in NOTICE.
EMBED_FILE(font_sans, FONT_FOLDER "/DejaVuSans.ttf");
EMBED_FILE(font_sans_bold, FONT_FOLDER "/DejaVuSans-Bold.ttf");
EMBED_FILE(font_sans_italic, FONT_FOLDER "/DejaVuSans-Oblique.ttf");
EMBED_FILE(font_sans_bold_italic, FONT_FOLDER "/DejaVuSans-BoldOblique.ttf");
EMBED_FILE(font_serif, FONT_FOLDER "/DejaVuSerif.ttf");
EMBED_FILE(font_serif_bold, FONT_FOLDER "/DejaVuSerif-Bold.ttf");
EMBED_FILE(font_serif_italic, FONT_FOLDER "/DejaVuSerif-Italic.ttf");
EMBED_FILE(font_serif_bold_italic, FONT_FOLDER "/DejaVuSerif-BoldItalic.ttf");
EMBED_FILE(font_mono, FONT_FOLDER "/DejaVuSansMono.ttf");
EMBED_FILE(font_mono_bold, FONT_FOLDER "/DejaVuSansMono-Bold.ttf");
EMBED_FILE(font_mono_italic, FONT_FOLDER "/DejaVuSansMono-Oblique.ttf");
EMBED_FILE(font_mono_bold_italic, FONT_FOLDER "/DejaVuSansMono-BoldOblique.ttf");
EMBED_FILE(font_roman, LATIN_MODERN_FOLDER "/lm/lmroman10-regular.otf");
EMBED_FILE(font_roman_bold, LATIN_MODERN_FOLDER "/lm/lmroman10-bold.otf");
EMBED_FILE(font_roman_italic, LATIN_MODERN_FOLDER "/lm/lmroman10-italic.otf");
EMBED_FILE(font_roman_bold_italic, LATIN_MODERN_FOLDER "/lm/lmroman10-bolditalic.otf");
EMBED_FILE(font_math, LATIN_MODERN_FOLDER "/lm-math/latinmodern-math.otf");

#define FACE(name, weight, slanted)                           \
    {                                                         \
        name, name##_end, weight, weight, .italic = (slanted) \
    }
#define FOUR_FACES(name)                                                             \
    {                                                                                \
        .faces = (const font_source[]){FACE(name, WEIGHT_REGULAR, false),            \
                                       FACE(name##_bold, WEIGHT_BOLD, false),        \
                                       FACE(name##_italic, WEIGHT_REGULAR, true),    \
                                       FACE(name##_bold_italic, WEIGHT_BOLD, true)}, \
        .count = 4                                                                   \
    }

static const font_family families[FONT_BUILT_IN_COUNT] = {
    [FONT_SANS] = FOUR_FACES(font_sans),
    [FONT_SERIF] = FOUR_FACES(font_serif),
    [FONT_MONO] = FOUR_FACES(font_mono),
    [FONT_MATH] = {(const font_source[]){FACE(font_math, WEIGHT_REGULAR, false)}, .count = 1},
    [FONT_ROMAN] = FOUR_FACES(font_roman),
};

static const struct {
    const char *name;
    built_in_font font;
} names[] = {
    {"sans", FONT_SANS},
    {"sans-serif", FONT_SANS},
    {"DejaVu Sans", FONT_SANS},
    {"serif", FONT_SERIF},
    {"DejaVu Serif", FONT_SERIF},
    {"mono", FONT_MONO},
    {"monospace", FONT_MONO},
    {"DejaVu Sans Mono", FONT_MONO},
    {"DejaVu Mono", FONT_MONO},
    {"Latin Modern", FONT_ROMAN},
    {"Latin Modern Roman", FONT_ROMAN},
    {"Latin Modern Math", FONT_MATH},
};

const font_family *font_built_in(built_in_font which)
{
    return &families[which];
}

const font_family *font_built_in_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (ascii_equal(name, names[i].name))
            return &families[names[i].font];
    return NULL;
}

void font_offer_built_in_names(suggestion *search)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(search, names[i].name);
}

uint32_t font_style_distance(const font_source *face, font_style style)
{
    uint32_t slant = face->italic != style.italic ? 4 * WEIGHT_HEAVIEST : 0;
    // As in CSS, a tie goes to the heavier face for bold text, and else to the lighter.
    bool is_bold = style.weight >= WEIGHT_SEMIBOLD;
    if (style.weight < face->lightest)
        return slant + 2 * (face->lightest - style.weight) + !is_bold;
    if (style.weight > face->heaviest)
        return slant + 2 * (style.weight - face->heaviest) + is_bold;
    return slant;
}

const font_source *font_family_match(const font_family *family, font_style style)
{
    const font_source *best = family->faces;
    for (uint32_t i = 1; i < family->count; i++)
        if (font_style_distance(&family->faces[i], style) < font_style_distance(best, style))
            best = &family->faces[i];
    return best;
}
