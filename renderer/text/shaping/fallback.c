#include "renderer/text/shaping/fallback.h"

#include <utf8proc.h>

#include "base/array.h"
#include "base/status.h"
#include "base/utf8.h"
#include "renderer/text/font/glyph_loader.h"

enum {
    LONGEST_CLUSTER = 32, ///< Characters. A longer one is taken in parts.
    CONTEXT = 64, ///< So many characters, from so many bytes back, sway the choice of a font.
    TEXT_SELECTOR = 0xFE0E,
    EMOJI_SELECTOR = 0xFE0F,
    ZERO_WIDTH_JOINER = 0x200D,
    OGHAM_SPACE = 0x1680, ///< The one space that has ink.
    GRINNING_FACE = 0x1F600,
};

/// Whether a cluster is an emoji, after Unicode's UTS #51.
typedef enum {
    AS_TEXT,
    AS_EMOJI,      ///< In colour, if one of the chosen fonts has it so.
    AS_EMOJI_ONLY, ///< A sequence, which only an emoji font can draw.
} presentation;

typedef struct {
    uint32_t characters[LONGEST_CLUSTER]; ///< Those that need a glyph.
    size_t count;
    size_t size;
    presentation shown;
} cluster;

static const utf8proc_property_t *property_of(uint32_t character)
{
    return utf8proc_get_property((utf8proc_int32_t)character);
}

static presentation presentation_of(uint32_t character)
{
    // The pictographs that are emoji by default are the wide ones.
    const utf8proc_property_t *property = property_of(character);
    bool is_emoji = property->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
                    (property->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC &&
                     property->charwidth == 2);
    return is_emoji ? AS_EMOJI : AS_TEXT;
}

static void add_character(cluster *out, uint32_t character)
{
    const utf8proc_property_t *property = property_of(character);
    if (!out->size)
        out->shown = presentation_of(character);
    else if (character == EMOJI_SELECTOR || (character == ZERO_WIDTH_JOINER && out->shown))
        out->shown = AS_EMOJI_ONLY;
    else if (character == TEXT_SELECTOR)
        out->shown = AS_TEXT;
    // HarfBuzz makes any space out of the plain one, and hides what Unicode calls ignorable.
    if (character == '\t' ||
        (property->category == UTF8PROC_CATEGORY_ZS && character != OGHAM_SPACE))
        out->characters[out->count++] = ' ';
    else if (!property->ignorable)
        out->characters[out->count++] = character;
}

static cluster read_cluster(const char *text, size_t size, size_t longest)
{
    cluster out = {0};
    utf8proc_int32_t state = 0, previous = 0;
    for (size_t i = 0; i < longest && out.size < size; i++) {
        const char *at = text + out.size;
        utf8proc_int32_t character = (utf8proc_int32_t)utf8_next(&at, text + size);
        if (i && utf8proc_grapheme_break_stateful(previous, character, &state))
            break;
        add_character(&out, (uint32_t)character);
        out.size = (size_t)(at - text);
        previous = character;
    }
    return out;
}

static bool has_all(const font_face *face, const uint32_t *characters, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!font_glyph_index(face, characters[i]))
            return false;
    return true;
}

/// HarfBuzz joins a letter and its accents into one character where the font has that.
static bool has_composed(const font_face *face, const cluster *sought)
{
    cluster joined = *sought;
    utf8proc_ssize_t count = utf8proc_normalize_utf32((utf8proc_int32_t *)joined.characters,
                                                      (utf8proc_ssize_t)joined.count,
                                                      UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    return count > 0 && has_all(face, joined.characters, (size_t)count);
}

static tempera_status can_draw(font_face *face, const cluster *sought, bool *out)
{
    *out = has_all(face, sought->characters, sought->count) || has_composed(face, sought);
    if (!*out || !face->has_color)
        return TEMPERA_OK;
    // An emoji font has spaces and digits only to make keycaps of them.
    uint32_t first = sought->characters[0];
    if (first < 0x80 && !sought->shown && font_glyph_index(face, GRINNING_FACE)) {
        *out = false;
        return TEMPERA_OK;
    }
    // A colour format that is not read here leaves its glyphs blank. So may a font in one that is,
    // for a character that shows only in a sequence, as in a flag.
    const glyph *shape;
    TRY(font_glyph(face, font_glyph_index(face, first), &shape));
    *out = !glyph_is_blank(shape) || first < 0x80 || (sought->count > 1 && face->colors.size);
    return TEMPERA_OK;
}

tempera_status font_report_failure(const text_reporter *reporter, const font_source *source,
                                   tempera_status status)
{
    if (status != TEMPERA_BAD_INPUT)
        return status;
    if (source->path)
        return report_error(reporter->report, reporter->place,
                            "the installed font '%s' is damaged or cannot be read", source->path);
    return report_error(reporter->report, reporter->place, "this text's font is damaged");
}

/// Leaves *out alone unless the face can draw the cluster.
static tempera_status try_source(font_finder *finder, const font_source *source, font_style style,
                                 const cluster *sought, const text_reporter *reporter,
                                 font_face **out)
{
    font_face *face;
    bool serves = false;
    tempera_status status = font_cache_face(&finder->cache, source, style, &face);
    if (status == TEMPERA_OK)
        status = can_draw(face, sought, &serves);
    if (serves)
        *out = face;
    return font_report_failure(reporter, source, status);
}

/// A family's italic and bold faces often cover fewer scripts than its regular one.
static tempera_status try_family(font_finder *finder, const font_family *family, font_style style,
                                 const cluster *sought, const text_reporter *reporter,
                                 font_face **out)
{
    if (family->weight && style.weight == WEIGHT_REGULAR)
        style.weight = family->weight;
    const font_style nearest[] = {style, {style.weight, false}, {WEIGHT_REGULAR, false}};
    for (size_t i = 0; !*out && i < COUNT_OF(nearest); i++)
        TRY(try_source(finder, font_family_match(family, nearest[i]), style, sought, reporter,
                       out));
    return TEMPERA_OK;
}

static tempera_status try_listed(font_finder *finder, const font_choice *choice,
                                 const cluster *sought, bool in_color,
                                 const text_reporter *reporter, font_face **out)
{
    for (uint32_t i = 0; !*out && choice->list && i < choice->list->count; i++) {
        TRY(try_family(finder, &choice->list->families[i], choice->style, sought, reporter, out));
        if (*out && in_color && !(*out)->has_color)
            *out = NULL;
    }
    return TEMPERA_OK;
}

static tempera_status try_own_fonts(font_finder *finder, const font_choice *choice,
                                    const cluster *sought, const text_reporter *reporter,
                                    font_face **out)
{
    if (!*out && choice->first)
        TRY(try_family(finder, choice->first, choice->style, sought, reporter, out));
    TRY(try_listed(finder, choice, sought, false, reporter, out));
    for (int i = 0; !*out && i < FONT_BUILT_IN_COUNT; i++)
        TRY(try_family(finder, font_built_in((built_in_font)i), choice->style, sought, reporter,
                       out));
    return TEMPERA_OK;
}

static tempera_status try_installed(font_finder *finder, font_style style, const cluster *sought,
                                    const word_place *place, const text_reporter *reporter,
                                    cluster_font *out)
{
    if (!finder->installed)
        TRY(installed_fonts_create(&finder->installed));
    uint32_t around[CONTEXT];
    fallback_query query = {sought->characters, sought->count, around, 0, style, sought->shown};
    const char *at = place->at - place->start > CONTEXT ? place->at - CONTEXT : place->start;
    while (at < place->end && query.wanted_count < CONTEXT) {
        uint32_t character = utf8_next(&at, place->end);
        if (character >= 0x80 && character != UTF8_INVALID)
            around[query.wanted_count++] = character;
    }
    const font_source *source = installed_fallback(finder->installed, &query);
    if (source)
        TRY(try_source(finder, source, style, sought, reporter, &out->face));
    out->is_fallback = out->face;
    return TEMPERA_OK;
}

static tempera_status find_face(font_finder *finder, const font_choice *choice,
                                const cluster *sought, const word_place *place,
                                const text_reporter *reporter, cluster_font *out)
{
    *out = (cluster_font){.size = sought->size};
    if (!sought->count || property_of(sought->characters[0])->category == UTF8PROC_CATEGORY_CC)
        return TEMPERA_OK;
    if (sought->shown)
        TRY(try_listed(finder, choice, sought, true, reporter, &out->face));
    if (!out->face && sought->shown == AS_EMOJI_ONLY)
        TRY(try_installed(finder, choice->style, sought, place, reporter, out));
    if (out->face && !out->face->has_color)
        *out = (cluster_font){.size = sought->size};
    TRY(try_own_fonts(finder, choice, sought, reporter, &out->face));
    return out->face ? TEMPERA_OK
                     : try_installed(finder, choice->style, sought, place, reporter, out);
}

static const char *what_to_install(uint32_t character)
{
    const utf8proc_property_t *property = property_of(character);
    if (property->category == UTF8PROC_CATEGORY_CO || property->category == UTF8PROC_CATEGORY_CN)
        return "Unicode gives it no meaning: install the font that it comes from, such as an icon "
               "font";
    if (presentation_of(character) ||
        property->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC)
        return "install Noto Color Emoji (on Debian, fonts-noto-color-emoji)";
    return property->charwidth == 2 ? "install Noto Sans CJK (on Debian, fonts-noto-cjk)"
                                    : "install the Noto fonts (on Debian, fonts-noto-core)";
}

static tempera_status refuse_character(const text_reporter *reporter, uint32_t character)
{
    tempera_report *report = reporter->report;
    if (property_of(character)->category == UTF8PROC_CATEGORY_CC) {
        report_error(report, reporter->place, "this text holds the control character U+%04X",
                     character);
        return report_hint(report, "in double quotes, YAML reads a backslash as an escape: use "
                                   "single quotes");
    }
    char bytes[UTF8_LONGEST + 1] = "";
    utf8_write(character, bytes);
    report_error(report, reporter->place, "no font has the character '%s' (U+%04X)", bytes,
                 character);
    return report_hint(report, "%s, or give 'font' a file that has it", what_to_install(character));
}

tempera_status font_finder_cluster(font_finder *finder, const font_choice *choice,
                                   const word_place *place, const text_reporter *reporter,
                                   cluster_font *out)
{
    cluster sought = read_cluster(place->at, (size_t)(place->end - place->at), LONGEST_CLUSTER);
    TRY(find_face(finder, choice, &sought, place, reporter, out));
    if (!out->face && sought.count > 1) { // Its characters may be found one by one.
        sought = read_cluster(place->at, (size_t)(place->end - place->at), 1);
        TRY(find_face(finder, choice, &sought, place, reporter, out));
    }
    return out->face || !sought.count ? TEMPERA_OK
                                      : refuse_character(reporter, sought.characters[0]);
}

tempera_status font_finder_primary(font_finder *finder, const font_choice *choice,
                                   const text_reporter *reporter, font_face **out)
{
    static const cluster space = {{' '}, .count = 1};
    *out = NULL;
    return try_own_fonts(finder, choice, &space, reporter, out);
}

void font_finder_free(font_finder *finder)
{
    font_cache_free(&finder->cache);
    installed_fonts_destroy(finder->installed);
    finder->installed = NULL;
}
