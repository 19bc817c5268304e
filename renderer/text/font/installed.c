#include "renderer/text/font/installed.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

#include "base/array.h"
#include "base/maths.h"
#include "base/status.h"

enum {
    INSTANCE_SHIFT = 16 ///< Above these bits, FC_INDEX numbers a variable font's named instance.
};

typedef struct {
    font_source source;
    FcPattern *pattern;
    FcCharSet *characters;
    uint32_t narrowing; ///< How far it is from the normal width, either way.
    bool has_color, is_sans;
} installed_face;

struct installed_fonts {
    FcConfig *config; ///< Owns the patterns, and the paths in them.
    ARRAY(installed_face) faces;
};

/// The pattern's nth value of a property, or NULL.
static const char *string_of(const FcPattern *pattern, const char *property, int nth)
{
    FcChar8 *text;
    return FcPatternGetString(pattern, property, nth, &text) == FcResultMatch ? (char *)text : NULL;
}

static int integer_of(const FcPattern *pattern, const char *property, int fallback)
{
    int number;
    return FcPatternGetInteger(pattern, property, 0, &number) == FcResultMatch ? number : fallback;
}

static bool is_set(const FcPattern *pattern, const char *property)
{
    FcBool truth;
    return FcPatternGetBool(pattern, property, 0, &truth) == FcResultMatch && truth;
}

static uint32_t opentype_weight(double weight)
{
    return (uint32_t)maths_clamp(FcWeightToOpenTypeDouble(weight), 1, WEIGHT_HEAVIEST);
}

static void read_weights(const FcPattern *pattern, font_source *out)
{
    double lightest = integer_of(pattern, FC_WEIGHT, FC_WEIGHT_REGULAR), heaviest = lightest;
    FcRange *range;
    if (FcPatternGetRange(pattern, FC_WEIGHT, 0, &range) == FcResultMatch)
        FcRangeGetDouble(range, &lightest, &heaviest);
    out->lightest = opentype_weight(lightest);
    out->heaviest = opentype_weight(heaviest);
}

/// False for a font that is of no use here.
static bool read_face(FcPattern *pattern, installed_face *out)
{
    const char *format = string_of(pattern, FC_FONTFORMAT, 0);
    const char *family = string_of(pattern, FC_FAMILY, 0);
    int index = integer_of(pattern, FC_INDEX, 0);
    *out = (installed_face){
        .source = {.italic = integer_of(pattern, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN,
                   .face_index = (uint32_t)index,
                   .path = string_of(pattern, FC_FILE, 0)},
        .pattern = pattern,
        .narrowing =
            (uint32_t)abs(integer_of(pattern, FC_WIDTH, FC_WIDTH_NORMAL) - FC_WIDTH_NORMAL),
        .has_color = is_set(pattern, FC_COLOR),
        .is_sans = family && strstr(family, "Sans") && !strstr(family, "Mono")};
    read_weights(pattern, &out->source);
    return out->source.path && family && format && index >> INSTANCE_SHIFT == 0 &&
           (strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0) &&
           (out->has_color || is_set(pattern, FC_OUTLINE)) &&
           FcPatternGetCharSet(pattern, FC_CHARSET, 0, &out->characters) == FcResultMatch;
}

static int compare_faces(const void *first, const void *second)
{
    const font_source *a = &((const installed_face *)first)->source;
    const font_source *b = &((const installed_face *)second)->source;
    int by_path = strcmp(a->path, b->path);
    if (by_path || a->face_index != b->face_index)
        return by_path ? by_path : (int)a->face_index - (int)b->face_index;
    return a->lightest != b->lightest ? (int)a->lightest - (int)b->lightest
                                      : (int)a->heaviest - (int)b->heaviest;
}

static tempera_status list_faces(installed_fonts *fonts)
{
    fonts->config = FcInitLoadConfigAndFonts();
    TRY(status_of_memory(fonts->config));
    const FcFontSet *set = FcConfigGetFonts(fonts->config, FcSetSystem);
    for (int i = 0; set && i < set->nfont; i++) {
        installed_face face;
        if (read_face(set->fonts[i], &face))
            TRY(status_of_memory(ARRAY_PUSH(&fonts->faces, face)));
    }
    ARRAY_SORT(&fonts->faces, compare_faces);
    return TEMPERA_OK;
}

tempera_status installed_fonts_create(installed_fonts **out)
{
    *out = calloc(1, sizeof **out);
    TRY(status_of_memory(*out));
    tempera_status status = list_faces(*out);
    if (status != TEMPERA_OK) {
        installed_fonts_destroy(*out);
        *out = NULL;
    }
    return status;
}

void installed_fonts_destroy(installed_fonts *fonts)
{
    if (!fonts)
        return;
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    ARRAY_FREE(&fonts->faces);
    free(fonts);
}

static bool has_name(const installed_face *face, const char *property, const char *name)
{
    const char *own;
    for (int i = 0; (own = string_of(face->pattern, property, i)); i++)
        if (FcStrCmpIgnoreCase((const FcChar8 *)own, (const FcChar8 *)name) == 0)
            return true;
    return false;
}

/// The faces of a family count before one that has the name as its full name, and then those
/// nearest the normal width. UINT32_MAX for a face of another name.
static uint32_t name_rank(const installed_face *face, const char *name)
{
    if (has_name(face, FC_FAMILY, name))
        return face->narrowing;
    return has_name(face, FC_FULLNAME, name) ? UINT32_MAX - 1 : UINT32_MAX;
}

tempera_status installed_family(const installed_fonts *fonts, const char *name, arena *pool,
                                font_family *out)
{
    *out = (font_family){0};
    uint32_t best = UINT32_MAX, count = 0;
    for (size_t i = 0; i < fonts->faces.count; i++) {
        uint32_t rank = name_rank(&fonts->faces.items[i], name);
        count = rank < best ? 1 : count + (rank == best);
        best = rank < best ? rank : best;
    }
    if (best == UINT32_MAX)
        return TEMPERA_OK;
    font_source *faces = ARENA_NEW(pool, font_source, count);
    TRY(status_of_memory(faces));
    out->faces = faces;
    for (size_t i = 0; i < fonts->faces.count; i++) {
        if (name_rank(&fonts->faces.items[i], name) != best)
            continue;
        font_source *face = &faces[out->count++];
        *face = fonts->faces.items[i].source;
        face->path = arena_copy_text(pool, face->path);
        TRY(status_of_memory(face->path));
    }
    return TEMPERA_OK;
}

void installed_offer_names(const installed_fonts *fonts, suggestion *search)
{
    for (size_t i = 0; i < fonts->faces.count; i++)
        suggestion_offer(search, string_of(fonts->faces.items[i].pattern, FC_FAMILY, 0));
}

static size_t count_lacking(const installed_face *face, const uint32_t *characters, size_t count)
{
    size_t lacking = 0;
    for (size_t i = 0; i < count; i++)
        lacking += !FcCharSetHasChar(face->characters, characters[i]);
    return lacking;
}

/// The lower the better. Each term counts for more than all those after it.
static uint64_t fallback_rank(const installed_face *face, const fallback_query *query)
{
    uint64_t rank = face->has_color != query->in_color;
    rank = rank << 20 | count_lacking(face, query->wanted, query->wanted_count);
    rank = rank << 1 | !face->is_sans; // The built-in font is a sans.
    rank = rank << 10 | (face->narrowing & 0x3FF);
    return rank << 16 | font_style_distance(&face->source, query->style);
}

const font_source *installed_fallback(const installed_fonts *fonts, const fallback_query *query)
{
    const font_source *best = NULL;
    uint64_t best_rank = UINT64_MAX;
    for (size_t i = 0; i < fonts->faces.count; i++) {
        const installed_face *face = &fonts->faces.items[i];
        if (count_lacking(face, query->needed, query->needed_count))
            continue;
        uint64_t rank = fallback_rank(face, query);
        if (rank < best_rank) {
            best = &face->source;
            best_rank = rank;
        }
    }
    return best;
}
