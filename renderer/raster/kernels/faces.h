// A run of faces. Neighbours share each pixel's samples, so no seam shows between them.
#pragma once
#include "base/color.h"
#include "renderer/raster/kernels/face_tiles.h"

/// Behind this much glass, nothing can change a pixel.
static const float least_clearness = 1.0f / (1 << 16);

/// Floats place a crossing this near to where doubles would, for each pixel that its edge is wide.
static const double crossing_error = 1.0 / (1 << 16);

typedef struct {
    face_slice slice;
    face_tiles *faces;
    const band *rows;
    pixel color;
    int32_t first_row, end_row;
} face_painter;

LANES_INLINE void mask_tile(const face_painter *painter, int32_t index)
{
    masked_row *row = painter->faces->tiles[index].masked + painter->first_row;
    u16x16 red_blue = (u16x16)lanes_of(painter->color & 0xFF00FF);
    u16x16 green_one = (u16x16)lanes_of((painter->color >> 8 & 0xFF) | 1 << 16);
    for (int32_t y = painter->first_row, end = painter->end_row; y < end; y++, row++) {
        u32x8 pattern = slice_pattern(&painter->slice, index, y), taken = lanes_load(row->taken);
        u32x8 counts = lanes_count_samples(pattern & ~taken);
        u16x16 both = (u16x16)(counts | counts << 16);
        lanes_store(row->taken, taken | pattern);
        lanes_store(row->red_blue, lanes_load(row->red_blue) + (u32x8)(both * red_blue));
        lanes_store(row->green_count, lanes_load(row->green_count) + (u32x8)(both * green_one));
    }
}

/// Returns the share of each pixel's light that the face stops.
LANES_INLINE f32x8 dim_samples(sampled_row *row, u32x8 pattern, float alpha)
{
    uint32_t words[LANES];
    lanes_store(words, pattern);
    // Twins order their samples differently, so the sum is of whole numbers, which is exact.
    u32x8 sum = lanes_of(0);
#pragma GCC unroll 32
    for (int sample = 0; sample < SAMPLES; sample++) {
        f32x8 clearness = load_floats(row->samples[sample]);
        f32x8 stopped = (f32x8)((u32x8)(clearness * alpha) & pixels_with_sample(words, sample));
        lanes_store(row->samples[sample], (u32x8)(clearness - stopped));
        sum += lanes_truncate(stopped);
    }
    return lanes_to_float(sum) * (1 / (SAMPLES * CLEAR_SAMPLE));
}

static void sample_tile(const face_painter *painter, int32_t index)
{
    face_tile *tile = &painter->faces->tiles[index];
    if (tile->veil[0] + tile->veil[1] + tile->veil[2] > 0) {
        for (int y = 0; y < BAND_ROWS; y++)
            absorb_veil(tile, tile->sampled + y, glaze_of_sampled(tile->sampled + y));
        memset(tile->veil, 0, sizeof tile->veil);
    }
    float alpha = (float)(painter->color >> 24) / 255;
    glaze lit = glaze_of_pixels(lanes_of(painter->color), lanes_of_float(tile->veil_clearness));
    for (int32_t y = painter->first_row; y < painter->end_row; y++) {
        u32x8 pattern = slice_pattern(&painter->slice, index, y);
        if (lanes_all_zero(pattern))
            continue;
        sampled_row *row = tile->sampled + y;
        f32x8 share = dim_samples(row, pattern, alpha);
        glaze seen = glaze_of_sampled(row);
        store_glaze(row, (glaze){seen.red + share * lit.red, seen.green + share * lit.green,
                                 seen.blue + share * lit.blue, seen.clearness - share});
    }
}

/// For tiles that the face may cover in part.
LANES_INLINE void cross_tiles(const face_painter *painter, int32_t first, int32_t end)
{
    face_tiles *faces = painter->faces;
    bool opaque = painter->color >= PIXEL_ALPHA;
    for (int32_t index = first; index < end; index++) {
        tile_state state = faces->states[index];
        if (opaque && state < TILE_SAMPLED) {
            if (state != TILE_MASKED)
                make_masked(faces, index);
            mask_tile(painter, index);
        } else if (state != TILE_CLOSED) {
            if (state != TILE_SAMPLED)
                make_sampled(faces, index);
            sample_tile(painter, index);
        }
    }
}

static void hide_tiles(const face_painter *painter, int32_t first, int32_t end)
{
    face_tiles *faces = painter->faces;
    for (int32_t index = first; index < end; index++) {
        tile_state state = faces->states[index];
        if (state == TILE_CLOSED)
            continue;
        set_tile(painter->rows, index, painter->color);
        if (state == TILE_CLEAR)
            faces->states[index] = TILE_CLOSED;
        else
            resolve_tile(faces, painter->rows, index);
    }
}

static void veil_tiles(const face_painter *painter, int32_t first, int32_t end)
{
    face_tiles *faces = painter->faces;
    float alpha = (float)(painter->color >> 24) / 255, light[3];
    for (int channel = 0; channel < 3; channel++)
        light[channel] = (float)(painter->color >> 8 * channel & 0xFF) * alpha;
    for (int32_t index = first; index < end; index++) {
        tile_state state = faces->states[index];
        if (state == TILE_CLOSED)
            continue;
        if (state == TILE_CLEAR) {
            start_tile(faces, index);
            faces->states[index] = TILE_VEILED;
        } else if (state == TILE_MASKED) {
            make_sampled(faces, index);
        }
        face_tile *tile = &faces->tiles[index];
        for (int channel = 0; channel < 3; channel++)
            tile->veil[channel] += tile->veil_clearness * light[channel];
        tile->veil_clearness *= 1 - alpha;
        if (tile->veil_clearness < least_clearness)
            resolve_tile(faces, painter->rows, index);
    }
}

LANES_INLINE void paint_slice(face_painter *painter)
{
    const face_slice *slice = &painter->slice;
    const face_side *a = &slice->sides[0], *b = &slice->sides[1];
    painter->first_row = slice->first_line / SAMPLES;
    painter->end_row = (slice->end_line + SAMPLES - 1) / SAMPLES;
    double left = maths_min(a->left, b->left), right = maths_max(a->right, b->right);
    double margin = (right - left + 1) * crossing_error;
    int32_t first = tile_at(painter->rows, left - margin);
    int32_t end = tile_at(painter->rows, right + margin + TILE_WIDTH);
    if (end - first > 2 && slice->end_line - slice->first_line == BAND_LINES) {
        double inner_left = maths_min(a->right, b->right),
               inner_right = maths_max(a->left, b->left);
        int32_t first_inside = tile_at(painter->rows, inner_left + margin + TILE_WIDTH);
        int32_t end_inside = tile_at(painter->rows, inner_right - margin);
        if (first_inside < end_inside) {
            cross_tiles(painter, first, first_inside);
            (painter->color >= PIXEL_ALPHA ? hide_tiles : veil_tiles)(painter, first_inside,
                                                                      end_inside);
            first = end_inside;
        }
    }
    cross_tiles(painter, first, end);
}

/// `steps` are all faces, farthest first.
static void paint_faces(raster_workspace *work, const band *rows, int32_t top,
                        const uint32_t *steps, size_t count)
{
    enum {
        LOOK_AHEAD = 4
    };
    const paint_face *all = work->plan.list->faces.items;
    const vec2 *corners = work->plan.list->corners.items;
    face_tiles *faces = &work->faces;
    faces->opened_count = 0;
    faces->next_masked = faces->masked;
    faces->next_sampled = faces->sampled;
    face_painter painter;
    painter.faces = faces;
    painter.rows = rows;
    for (size_t i = count; i-- > 0;) {
        // A band's faces are scattered through the list.
        if (i >= 2 * LOOK_AHEAD) {
            const vec2 *soon = corners + all[step_index(steps[i - LOOK_AHEAD])].first_corner;
            __builtin_prefetch(all + step_index(steps[i - 2 * LOOK_AHEAD]));
            __builtin_prefetch(soon);
            __builtin_prefetch(soon + 2);
        }
        const paint_face *face = all + step_index(steps[i]);
        painter.color = pixel_of_color(face->color);
        if (slice_face(&painter.slice, corners + face->first_corner, face->corner_count, top))
            paint_slice(&painter);
    }
    for (size_t i = 0; i < faces->opened_count; i++)
        if (faces->states[faces->opened[i]] != TILE_CLOSED)
            resolve_tile(faces, rows, faces->opened[i]);
    memset(faces->states, TILE_CLEAR, (size_t)rows->tile_count);
}
