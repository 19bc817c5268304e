#include "renderer/text/font/colr_table.h"

/// Where the header keeps the offsets of its lists.
enum {
    GLYPH_LIST = 14,
    LAYER_LIST = 18,
    CLIP_LIST = 22,
};

/// The specification's numbers. But for LAYERS, OUTLINE, GLYPH and COMPOSITE, each is followed by
/// its variable form, which only adds to its end. A scale, rotation or skew then comes again with
/// a centre.
enum {
    FORMAT_LAYERS = 1,
    FORMAT_SOLID = 2,
    FORMAT_LINEAR = 4,
    FORMAT_RADIAL = 6,
    FORMAT_SWEEP = 8,
    FORMAT_OUTLINE = 10,
    FORMAT_GLYPH = 11,
    FORMAT_AFFINE = 12,
    FORMAT_TRANSLATE = 14,
    FORMAT_SCALE = 16,
    FORMAT_UNIFORM_SCALE = 20,
    FORMAT_ROTATE = 24,
    FORMAT_SKEW = 28,
    FORMAT_COMPOSITE = 32,
};

typedef struct {
    colr_table *table;
    size_t at;
} cursor;

/// A big-endian number of so many bytes.
static uint32_t take(cursor *from, size_t size)
{
    colr_table *table = from->table;
    uint32_t number = 0;
    table->is_broken |= from->at > table->size || size > table->size - from->at;
    for (size_t i = 0; i < size && !table->is_broken; i++)
        number = number << 8 | table->bytes[from->at++];
    return number;
}

static uint32_t number_at(colr_table *table, size_t at, size_t size)
{
    return take(&(cursor){table, at}, size);
}

static double take_fraction(cursor *from)
{
    return (int16_t)take(from, 2) / (double)(1 << 14);
}

static vec2 take_point(cursor *from)
{
    double x = (int16_t)take(from, 2);
    return (vec2){x, (int16_t)take(from, 2)};
}

static vec2 take_fixed_point(cursor *from)
{
    double x = (int32_t)take(from, 4);
    return vec2_scale((vec2){x, (int32_t)take(from, 4)}, 1.0 / (1 << 16));
}

/// It is given in half turns.
static sin_cos take_angle(cursor *from)
{
    return maths_sin_cos_degrees(180 * take_fraction(from));
}

static colr_color take_color(cursor *from)
{
    uint32_t entry = take(from, 2);
    return (colr_color){entry, take_fraction(from)};
}

/// Zero if the table is of version 0, or has no such list.
static size_t list_at(colr_table *table, size_t field)
{
    return table->size && number_at(table, 0, 2) == 1 ? number_at(table, field, 4) : 0;
}

/// A list is a count, and then records sorted by the glyph with which each starts. Gives the last
/// whose glyph is not past this one, or zero.
static size_t find_record(colr_table *table, size_t list, size_t record_size, uint32_t glyph_index)
{
    size_t low = 0, high = number_at(table, list, 4);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (number_at(table, list + 4 + middle * record_size, 2) <= glyph_index)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? list + 4 + (low - 1) * record_size : 0;
}

size_t colr_glyph_paint(colr_table *table, uint32_t glyph_index)
{
    size_t list = list_at(table, GLYPH_LIST);
    cursor record = {table, list ? find_record(table, list, 6, glyph_index) : 0};
    return record.at && take(&record, 2) == glyph_index ? list + take(&record, 4) : 0;
}

bool colr_clip_box(colr_table *table, uint32_t glyph_index, box2 *out)
{
    // The list and each box start with a byte for their format.
    size_t list = list_at(table, CLIP_LIST);
    size_t record = list ? find_record(table, list + 1, 7, glyph_index) : 0;
    if (!record || number_at(table, record + 2, 2) < glyph_index)
        return false;
    cursor box = {table, list + number_at(table, record + 4, 3) + 1};
    out->low = take_point(&box);
    out->high = take_point(&box);
    return true;
}

size_t colr_layer_paint(colr_table *table, uint32_t layer)
{
    size_t list = list_at(table, LAYER_LIST);
    table->is_broken |= !list || layer >= number_at(table, list, 4);
    return list + number_at(table, list + 4 + 4 * (size_t)layer, 4);
}

double colr_read_stop(colr_table *table, const colr_line *line, uint32_t index, colr_color *out)
{
    cursor stop = {table, line->first + index * line->stride};
    double offset = take_fraction(&stop);
    *out = take_color(&stop);
    return offset;
}

static void read_gradient(cursor *from, uint32_t format, colr_paint *out)
{
    cursor line = {from->table, out->inner};
    uint32_t extend = take(&line, 1);
    out->line.spread = extend == 1 ? SPREAD_REPEAT : extend == 2 ? SPREAD_REFLECT : SPREAD_PAD;
    out->line.count = take(&line, 2);
    out->line.first = line.at;
    out->line.stride = format % 2 ? 10 : 6;
    out->kind = format < FORMAT_RADIAL  ? COLR_LINEAR
                : format < FORMAT_SWEEP ? COLR_RADIAL
                                        : COLR_SWEEP;
    for (int i = 0; out->kind == COLR_LINEAR && i < 3; i++)
        out->points[i] = take_point(from);
    for (int i = 0; out->kind == COLR_RADIAL && i < 2; i++) {
        out->points[i] = take_point(from);
        out->radii[i] = take(from, 2);
    }
}

/// A scale, rotation or skew about the origin.
static transform2 take_linear_map(cursor *from, uint32_t format)
{
    transform2 map = TRANSFORM2_IDENTITY;
    if (format < FORMAT_ROTATE) {
        map.x.x = take_fraction(from);
        map.y.y = format < FORMAT_UNIFORM_SCALE ? take_fraction(from) : map.x.x;
    } else if (format < FORMAT_SKEW) {
        sin_cos turn = take_angle(from);
        map.x = (vec2){turn.cos, turn.sin};
        map.y = (vec2){-turn.sin, turn.cos};
    } else {
        sin_cos x = take_angle(from), y = take_angle(from);
        map.y.x = -x.sin / x.cos;
        map.x.y = y.sin / y.cos;
    }
    return map;
}

static transform2 take_map(cursor *from, size_t start, uint32_t format)
{
    transform2 map = TRANSFORM2_IDENTITY;
    if (format < FORMAT_TRANSLATE) {
        cursor matrix = {from->table, start + take(from, 3)};
        map.x = take_fixed_point(&matrix);
        map.y = take_fixed_point(&matrix);
        map.origin = take_fixed_point(&matrix);
    } else if (format < FORMAT_SCALE) {
        map.origin = take_point(from);
    } else {
        map = take_linear_map(from, format);
        vec2 center = format % 4 >= 2 ? take_point(from) : (vec2){0, 0};
        map.origin = vec2_sub(center, transform2_direction(&map, center));
    }
    return map;
}

/// One that starts with the offset of another paint, or of a colour line.
static void read_branch(cursor *from, size_t start, uint32_t format, colr_paint *out)
{
    out->inner = start + take(from, 3);
    if (format < FORMAT_OUTLINE) {
        read_gradient(from, format, out);
    } else if (format == FORMAT_OUTLINE) {
        out->kind = COLR_OUTLINE;
        out->index = take(from, 2);
    } else if (format < FORMAT_COMPOSITE) {
        out->kind = COLR_TRANSFORM;
        out->map = take_map(from, start, format);
    } else {
        out->kind = COLR_COMPOSITE;
        out->index = take(from, 1);
        out->backdrop = start + take(from, 3);
    }
}

tempera_status colr_read_paint(colr_table *table, size_t at, colr_paint *out)
{
    cursor from = {table, at};
    uint32_t format = take(&from, 1);
    *out = (colr_paint){.kind = COLR_LAYERS};
    if (format < FORMAT_LAYERS || format > FORMAT_COMPOSITE)
        return TEMPERA_BAD_INPUT;
    if (format == FORMAT_LAYERS) {
        out->count = take(&from, 1);
        out->index = take(&from, 4);
    } else if (format < FORMAT_LINEAR) {
        out->kind = COLR_SOLID;
        out->color = take_color(&from);
    } else if (format == FORMAT_GLYPH) {
        out->kind = COLR_GLYPH;
        out->index = take(&from, 2);
    } else {
        read_branch(&from, at, format, out);
    }
    return table->is_broken ? TEMPERA_BAD_INPUT : TEMPERA_OK;
}
