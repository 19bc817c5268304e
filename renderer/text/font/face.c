#include "renderer/text/font/face.h"

#include <fcntl.h>
#include <freetype/freetype.h>
#include <freetype/ftmm.h>
#include <freetype/ftmodapi.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>
#include <hb-ft.h>
#include <hb-ot.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/status.h"
#include "renderer/text/font/glyph_loader.h"

// In ems, for a font that lacks a style or a letter to measure.
static const double BOLD_GROWTH = 1.0 / 28;
static const double ITALIC_SLANT = 0.2;
static const double USUAL_CAPITAL_HEIGHT = 0.7, USUAL_X_HEIGHT = 0.5;

enum {
    MAX_AXES = 32,
    FIXED_ONE = 1 << 16, ///< In FreeType's 16.16 numbers.
};

static void close_face(font_face *face)
{
    hb_font_destroy(face->tables);
    if (face->outlines)
        FT_Done_Face(face->outlines);
    if (face->source->path && face->file.bytes)
        munmap(face->mapping, face->file.size);
    free(face->glyphs);
    arena_free(&face->memory);
    path_free(&face->scratch);
    free(face);
}

void font_cache_free(font_cache *cache)
{
    while (cache->faces) {
        font_face *face = cache->faces;
        cache->faces = face->next;
        close_face(face);
    }
    if (cache->library)
        FT_Done_FreeType(cache->library);
    cache->library = NULL;
}

/// FreeType starts without any module that it had no memory for, and would then call a good font
/// unknown. So the modules that read TrueType, OpenType and Type 1 are asked for by name.
static tempera_status start_library(font_cache *cache)
{
    static const char *const modules[] = {"sfnt", "truetype", "cff", "type1", "psaux", "psnames"};
    bool is_whole = FT_Init_FreeType(&cache->library) == 0;
    for (size_t i = 0; is_whole && i < COUNT_OF(modules); i++)
        is_whole = FT_Get_Module(cache->library, modules[i]);
    if (!is_whole)
        font_cache_free(cache);
    return status_of_memory(is_whole);
}

/// An installed font may hold 20 MB, of which a text reads a few pages.
static tempera_status map_file(font_face *face)
{
    int descriptor = open(face->source->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return TEMPERA_BAD_INPUT;
    struct stat about;
    size_t size = fstat(descriptor, &about) == 0 ? (size_t)about.st_size : 0;
    face->mapping = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (face->mapping == MAP_FAILED)
        return size ? TEMPERA_NO_MEMORY : TEMPERA_BAD_INPUT;
    face->file.bytes = face->mapping;
    face->file.size = size;
    return TEMPERA_OK;
}

static tempera_status open_outlines(font_cache *cache, font_face *face)
{
    const font_source *source = face->source;
    face->file.face_index = source->face_index;
    if (source->path) {
        TRY(map_file(face));
    } else {
        face->file.bytes = (const uint8_t *)source->bytes;
        face->file.size = (size_t)(source->bytes_end - source->bytes);
    }
    TRY(status_of_freetype(FT_New_Memory_Face(cache->library, face->file.bytes,
                                              (FT_Long)face->file.size, source->face_index,
                                              &face->outlines)));
    FT_Face opened = face->outlines;
    face->has_color = FT_HAS_COLOR(opened);
    bool has_outlines = FT_IS_SCALABLE(opened) && opened->units_per_EM;
    bool has_pictures = face->has_color && FT_HAS_FIXED_SIZES(opened);
    if (!has_outlines && !has_pictures)
        return TEMPERA_BAD_INPUT;
    face->glyph_count = (uint32_t)opened->num_glyphs;
    face->glyphs = calloc(face->glyph_count + 1, sizeof(const glyph *));
    return status_of_memory(face->glyphs);
}

/// HarfBuzz gives an inert object where it has no memory for a real one.
static tempera_status open_tables(font_face *face)
{
    hb_face_t *tables = hb_ft_face_create(face->outlines, NULL);
    face->tables = hb_font_create(tables);
    face->unit = 1.0 / hb_face_get_upem(tables);
    bool is_real = tables != hb_face_get_empty() && face->tables != hb_font_get_empty();
    hb_face_destroy(tables);
    return status_of_memory(is_real);
}

/// A Type 1 font has no tables, so HarfBuzz asks FreeType for its characters and their widths. It
/// gets them in 64ths of a pixel, and at this size those are font units.
static tempera_status shape_through_freetype(font_face *face)
{
    TRY(status_of_freetype(
        FT_Set_Char_Size(face->outlines, 0, face->outlines->units_per_EM, 0, 0)));
    face->tables = hb_ft_font_create(face->outlines, NULL);
    face->unit = 1.0 / face->outlines->units_per_EM;
    return status_of_memory(face->tables != hb_font_get_empty());
}

static tempera_status open_colors(font_face *face)
{
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face->outlines, TTAG_COLR, 0, NULL, &size) != 0 || !size)
        return TEMPERA_OK;
    uint8_t *bytes = arena_take(&face->memory, size, 1);
    TRY(status_of_memory(bytes));
    face->colors = (colr_table){bytes, .size = size};
    face->has_color = true; // FreeType may have passed over a table of version 1.
    return status_of_freetype(FT_Load_Sfnt_Table(face->outlines, TTAG_COLR, 0, bytes, &size));
}

/// Where a variable font's axis must stand for the style, which then needs no imitation.
static float axis_setting(font_face *face, const hb_ot_var_axis_info_t *axis)
{
    if (axis->tag == HB_OT_TAG_VAR_AXIS_WEIGHT) {
        face->thickening = 0;
        return (float)maths_clamp(face->style.weight, axis->min_value, axis->max_value);
    }
    bool is_slant = axis->tag == HB_OT_TAG_VAR_AXIS_SLANT;
    if (!face->style.italic || !(is_slant || axis->tag == HB_OT_TAG_VAR_AXIS_ITALIC))
        return axis->default_value;
    face->slant = 0;
    return is_slant ? axis->min_value : axis->max_value; // A negative slant leans forward.
}

static tempera_status set_axes(font_face *face)
{
    hb_ot_var_axis_info_t axes[MAX_AXES];
    unsigned count = MAX_AXES;
    hb_ot_var_get_axis_infos(hb_font_get_face(face->tables), 0, &count, axes);
    float settings[MAX_AXES];
    FT_Fixed fixed[MAX_AXES];
    for (unsigned i = 0; i < count; i++) {
        settings[i] = axis_setting(face, &axes[i]);
        fixed[i] = (FT_Fixed)(settings[i] * (double)FIXED_ONE);
        face->is_varied |= settings[i] != axes[i].default_value;
    }
    if (!face->is_varied)
        return TEMPERA_OK;
    hb_font_set_var_coords_design(face->tables, settings, count);
    return status_of_freetype(FT_Set_Var_Design_Coordinates(face->outlines, count, fixed));
}

static tempera_status take_style(font_face *face)
{
    FT_Long own = face->outlines->style_flags;
    bool is_bold = own & FT_STYLE_FLAG_BOLD || face->source->heaviest >= WEIGHT_SEMIBOLD;
    bool is_italic = own & FT_STYLE_FLAG_ITALIC || face->source->italic;
    if (!face->has_color) {
        face->thickening = face->style.weight >= WEIGHT_SEMIBOLD && !is_bold ? BOLD_GROWTH : 0;
        face->slant = face->style.italic && !is_italic ? ITALIC_SLANT : 0;
    }
    return set_axes(face);
}

static tempera_status measure_letter(font_face *face, char letter, double usual, double *out)
{
    *out = usual;
    uint32_t index = font_glyph_index(face, (uint32_t)letter);
    if (!index)
        return TEMPERA_OK;
    const glyph *shape;
    TRY(font_glyph(face, index, &shape));
    if (shape->bounds.low.y < 0)
        *out = -shape->bounds.low.y;
    return TEMPERA_OK;
}

static tempera_status open_face(font_cache *cache, font_face *face)
{
    if (!cache->library)
        TRY(start_library(cache));
    TRY(open_outlines(cache, face));
    TRY(FT_IS_SFNT(face->outlines) ? open_tables(face) : shape_through_freetype(face));
    TRY(open_colors(face));
    TRY(take_style(face));
    TRY(measure_letter(face, 'H', USUAL_CAPITAL_HEIGHT, &face->capital_height));
    return measure_letter(face, 'x', USUAL_X_HEIGHT, &face->x_height);
}

tempera_status font_cache_face(font_cache *cache, const font_source *source, font_style style,
                               font_face **out)
{
    for (*out = cache->faces; *out; *out = (*out)->next)
        if ((*out)->source == source && (*out)->style.weight == style.weight &&
            (*out)->style.italic == style.italic)
            return TEMPERA_OK;
    font_face *face = malloc(sizeof *face);
    TRY(status_of_memory(face));
    *face = (font_face){.source = source, .style = style, .next = cache->faces};
    tempera_status status = open_face(cache, face);
    if (status == TEMPERA_OK)
        *out = cache->faces = face;
    else
        close_face(face);
    return status;
}

static tempera_status try_source(const font_source *source)
{
    font_cache trial = {0};
    font_face *face;
    tempera_status status =
        font_cache_face(&trial, source, (font_style){.weight = WEIGHT_REGULAR}, &face);
    font_cache_free(&trial);
    return status;
}

static tempera_status refuse_source(const font_source *source, const char *path,
                                    source_place named_at, tempera_report *report)
{
    hb_blob_t *blob = hb_blob_create(source->bytes, (unsigned)(source->bytes_end - source->bytes),
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    unsigned face_count = hb_face_count(blob);
    hb_blob_destroy(blob);
    if (face_count && source->face_index >= face_count)
        return report_error(report, named_at, "'%s' has no face %u: its last is %u", path,
                            source->face_index, face_count - 1);
    report_error(report, named_at, "'%s' is not a font with outlines", path);
    return report_hint(report, "name a TrueType or OpenType file (.ttf, .otf, .ttc)");
}

tempera_status font_source_read(const char *path, uint32_t face_index, source_place named_at,
                                arena *pool, font_source *out, tempera_report *report)
{
    buffer file = {0};
    tempera_status status = file_read(path, FONT_LARGEST_FILE, named_at, &file, report);
    size_t size = file.size;
    const char *bytes = status == TEMPERA_OK ? arena_copy(pool, buffer_text(&file), size) : NULL;
    buffer_free(&file);
    TRY(status);
    TRY(status_of_memory(bytes));
    *out = (font_source){bytes, bytes + size, WEIGHT_REGULAR, WEIGHT_REGULAR,
                         .face_index = face_index};
    status = try_source(out);
    return status == TEMPERA_BAD_INPUT ? refuse_source(out, path, named_at, report) : status;
}
