// Paints a face whose colour varies. Coverage is as for a flat face; only rows of pixels in which
// some of it shows are shaded, once for each pixel.
#pragma once
#include "renderer/raster/kernels/flat_faces.h"
#include "renderer/raster/kernels/planar.h"

/// Where a pixel's shadows come from.
typedef enum {
    SHADOWS_EVEN,    ///< `reaching` holds for every pixel.
    SHADOWS_BLENDED, ///< `reaching` holds the nodes of one tile.
    SHADOWS_TRACED,
} shadow_source;

typedef struct {
    face_painter *painter;
    const surface *placed;
    mesh_material look;
    facet_lanes facet;
    const facet_summary *linear; ///< If not NULL, `look`, `facet` and `planes` are not set.
    facet_planes planes;
    f32x8 reaching[MAX_LIGHTS]; ///< For each light.
    int32_t top;
    uint32_t opacity; ///< Out of 255; less while the sort fades the face in.
    bool is_opaque, is_planar;
    shadow_source shadows;
} shaded_painter;

// Limits for mask_between that select the samples in a pixel's right half, in its lower half, and
// none, for up to two rows.
#define IN_RIGHT_HALF(line) (9 * (line) % SAMPLES >= SAMPLES / 2 ? TILE_WIDTH : 0)
#define IN_LOWER_HALF(line) ((line) % SAMPLES >= SAMPLES / 2 ? TILE_WIDTH : 0)
static const int16_t pixel_halves[3][2 * SAMPLES] = {{EACH_OF_64(IN_RIGHT_HALF)},
                                                     {EACH_OF_64(IN_LOWER_HALF)}};

/// Roughly how far the mean of some samples lies from their pixel's centre, toward one half.
SIMD_INLINE f32x8 centroid_offset(u32x8 mask, int which, f32x8 counts)
{
    wide_u32 half = mask_between(pixel_halves[which], pixel_halves[2], 0);
    f32x8 in_half = simd_to_float(wide_row(mask_counts(wide_repeat(mask) & half), 0));
    // Exact for an edge that is parallel to the line between the halves.
    return (2 * in_half - counts) / at_least(counts, 1) * simd_max(counts, SAMPLES - counts) *
           (0.5f / SAMPLES);
}

/// `mask` holds the samples that show. Shadows are looked for from the middle of those, since the
/// pixel's centre may lie inside a solid that stands on the face.
SIMD_INLINE u32x8 shade_row(const shaded_painter *shader, int32_t tile, int32_t row, u32x8 mask)
{
    f32x8 x = LANE_NUMBERS + ((float)(tile * TILE_WIDTH) + 0.5f);
    f32x8 y = simd_of_float((float)(shader->top + row) + 0.5f), coverage = simd_of_float(1);
    if (shader->linear)
        return shade_linear(shader->linear, x, y);
    const f32x8 *reaching = shader->shadows == SHADOWS_TRACED ? NULL : shader->reaching;
    f32x8 blended[MAX_LIGHTS];
    if (shader->shadows == SHADOWS_BLENDED) {
        for (uint32_t i = 0; i < shader->placed->lights->light_count; i++)
            blended[i] =
                blend_nodes(&shader->reaching[i], (LANE_NUMBERS + 0.5f) / (float)TILE_WIDTH,
                            ((float)row + 0.5f) / BAND_ROWS);
        reaching = blended;
    }
    if (shader->is_planar)
        return shade_planar(shader->placed, &shader->look, &shader->planes, shader->facet.base, x,
                            y, reaching);
    if (!reaching && !simd_has_bits(mask, simd_of(UINT32_MAX))) {
        f32x8 counts = simd_to_float(wide_row(mask_counts(wide_repeat(mask)), 0));
        x += centroid_offset(mask, 0, counts);
        y += centroid_offset(mask, 1, counts);
        coverage = counts * (1.0f / SAMPLES);
    }
    return shade_pixels(shader->placed, &shader->look, &shader->facet, x, y, coverage, reaching);
}

/// For an opaque face that covers a tile which no nearer face has touched.
SIMD_INLINE void shade_whole_tile(const shaded_painter *shader, int32_t index)
{
    const band *rows = shader->painter->rows;
    rows->detailed[index] = 1;
    shader->painter->faces->states[index] = TILE_CLOSED;
    for (int32_t y = 0; y < BAND_ROWS; y++)
        simd_store(band_tile(rows, index) + y * rows->stride,
                   shade_row(shader, index, y, simd_of(UINT32_MAX)) | PIXEL_ALPHA);
}

SIMD_INLINE void shade_masked_tile(const shaded_painter *shader, int32_t index)
{
    const face_painter *painter = shader->painter;
    masked_tile *tile = painter->faces->tiles[index].masked;
    for (int32_t first = painter->first_row; first < painter->end_row; first += WIDE_ROWS) {
        wide_u32 taken = wide_load(tile->taken + first);
        wide_u32 shown = slice_mask(&painter->slice, index, first) & ~taken;
        wide_store(tile->taken + first, taken | shown);
        for (int32_t y = first; y < first + WIDE_ROWS; y++) {
            u32x8 mask = wide_row(shown, y - first);
            if (simd_all_zero(mask))
                continue;
            u32x8 pixels = shade_row(shader, index, y, mask),
                  counts = wide_row(mask_counts(shown), y - first);
            u16x16 weights = (u16x16)(counts | counts << 16);
            simd_store(tile->red_blue[y], simd_load(tile->red_blue[y]) +
                                              (u32x8)((u16x16)(pixels & 0xFF00FF) * weights));
            simd_store(tile->green_count[y],
                       simd_load(tile->green_count[y]) +
                           (u32x8)((u16x16)((pixels >> 8 & 0xFF) | 1 << 16) * weights));
        }
    }
}

/// A plane's values along a row, with eight bits of fraction. They wrap round far from its facet,
/// where no sample counts them.
SIMD_INLINE u32x8 fixed_levels(const pixel_plane *channel, f32x8 x, f32x8 y)
{
    return simd_truncate(between(plane_at(channel, x, y), -16384, 16384) * 256 + 0x1p22f) & 0xFFFF;
}

static inline uint32_t fixed_step(float per_y)
{
    return (uint32_t)(int32_t)(per_y * 256 + 65536.5f) & 0xFFFF;
}

/// The same for a linear facet. It is most of the time that a smooth solid takes, so it steps down
/// the rows in 16 bits, two channels at once.
SIMD_INLINE void shade_masked_tile_linearly(const shaded_painter *shader, int32_t index)
{
    const face_painter *painter = shader->painter;
    const facet_summary *facet = shader->linear;
    masked_tile *tile = painter->faces->tiles[index].masked;
    // From an even row, so that every variant takes the same steps.
    int32_t first = painter->first_row & -2;
    f32x8 x = LANE_NUMBERS + ((float)(index * TILE_WIDTH) + 0.5f - facet->x);
    f32x8 y = simd_of_float((float)(shader->top + first) + 0.5f - facet->y);
    u16x16 red_blue =
        (u16x16)(fixed_levels(&facet->rgb[0], x, y) | fixed_levels(&facet->rgb[2], x, y) << 16);
    u16x16 green_one = (u16x16)(fixed_levels(&facet->rgb[1], x, y) | 1 << 24);
    const u16x16 red_blue_step =
        (u16x16)simd_of(fixed_step(facet->rgb[0].per_y) | fixed_step(facet->rgb[2].per_y) << 16);
    const u16x16 green_step = (u16x16)simd_of(fixed_step(facet->rgb[1].per_y));
    if (first < painter->first_row) {
        red_blue += red_blue_step;
        green_one += green_step;
    }
    for (int32_t row = painter->first_row, end = painter->end_row; row < end; row += WIDE_ROWS) {
        wide_u32 mask = slice_mask(&painter->slice, index, row),
                 taken = wide_load(tile->taken + row);
        wide_u32 counts = mask_counts(mask & ~taken);
        wide_u16 weights = (wide_u16)(counts | counts << 16);
        wide_u16 red_blues =
            (wide_u16)wide_of_rows((u32x8)red_blue, (u32x8)(red_blue + red_blue_step)) >> 8;
        wide_u16 greens =
            (wide_u16)wide_of_rows((u32x8)green_one, (u32x8)(green_one + green_step)) >> 8;
        wide_store(tile->taken + row, taken | mask);
        wide_store(tile->red_blue + row,
                   wide_load(tile->red_blue + row) + (wide_u32)(red_blues * weights));
        wide_store(tile->green_count + row,
                   wide_load(tile->green_count + row) + (wide_u32)(greens * weights));
        red_blue += red_blue_step * WIDE_ROWS;
        green_one += green_step * WIDE_ROWS;
    }
}

/// As attenuate_samples takes them: negated, in 15 bits, for each of SAMPLES_AT_ONCE.
SIMD_INLINE wide_i16 sample_opacities(u32x8 alphas)
{
    u32x8 negated = -simd_round(simd_to_float(alphas) * (0x1p15f / (255 * 255)));
    i16x16 halves = (i16x16)negated;
    return (wide_i16)wide_repeat((u32x8)__builtin_shufflevector(halves, halves, 0, 2, 4, 6, 8, 10,
                                                                12, 14, 0, 2, 4, 6, 8, 10, 12, 14));
}

static void shade_sampled_tile(const shaded_painter *shader, int32_t index)
{
    const face_painter *painter = shader->painter;
    face_tile *tile = &painter->faces->tiles[index];
    uint8_t masks[BAND_ROWS][SAMPLES];
    begin_sampling(painter, index, masks);
    for (int32_t y = painter->first_row; y < painter->end_row; y++) {
        u32x8 mask = simd_load(masks[y]) & ~simd_load(tile->masked->taken[y]);
        if (simd_all_zero(mask))
            continue;
        u32x8 pixels = shade_row(shader, index, y, mask);
        u32x8 alphas = shader->is_opaque ? simd_of(255) : pixels >> 24;
        add_sampled_row(tile->sampled + y, masks[y], sample_opacities(alphas * shader->opacity),
                        premultiply(pixels, simd_of_float(tile->uniform_transmittance)));
    }
}

static void shade_tiles(const shaded_painter *shader, int32_t first, int32_t end)
{
    const face_painter *painter = shader->painter;
    face_tiles *faces = painter->faces;
    for (int32_t index = first; index < end; index++) {
        tile_state state = faces->states[index];
        bool is_inside = index >= painter->first_inside && index < painter->end_inside;
        if (shader->is_opaque && state == TILE_CLEAR && is_inside) {
            shade_whole_tile(shader, index);
        } else if (shader->is_opaque && state < TILE_SAMPLED) {
            if (state != TILE_MASKED)
                make_masked(faces, index);
            if (shader->linear)
                shade_masked_tile_linearly(shader, index);
            else
                shade_masked_tile(shader, index);
        } else if (state != TILE_CLOSED) {
            if (state != TILE_SAMPLED)
                make_sampled(faces, index);
            shade_sampled_tile(shader, index);
        }
    }
}

/// For tiles that are all of one colour.
static void fill_tiles(const shaded_painter *shader, int32_t first, int32_t end)
{
    f32x8 x = simd_of_float((float)((first + end) * TILE_WIDTH) / 2),
          y = simd_of_float((float)shader->top + BAND_ROWS / 2.0f);
    pixel color = shade_pixels(shader->placed, &shader->look, &shader->facet, x, y,
                               simd_of_float(1), shader->reaching)[0];
    uint32_t alpha = shader->is_opaque ? 255 : ((color >> 24) * shader->opacity + 127) / 255;
    shader->painter->color = (color & ~PIXEL_ALPHA) | alpha << 24;
    if (alpha)
        paint_flat_tiles(shader->painter, first, end);
}

static bool is_hidden_tile(const face_tiles *faces, int32_t index)
{
    if (faces->states[index] != TILE_MASKED)
        return faces->states[index] == TILE_CLOSED;
    u32x8 common = simd_of(UINT32_MAX);
    for (int y = 0; y < BAND_ROWS; y++)
        common &= simd_load(faces->tiles[index].masked->taken[y]);
    return simd_has_bits(common, simd_of(UINT32_MAX));
}

/// Chooses the quickest way that what is known of the shadows allows.
SIMD_INLINE void shade_span(shaded_painter *shader, int32_t first, int32_t end)
{
    const surface *placed = shader->placed;
    if (shader->shadows == SHADOWS_EVEN && placed->varies_by_shadow) {
        fill_tiles(shader, first, end);
        return;
    }
    const face_slice *slice = &shader->painter->slice;
    float x = (float)((first + end) * TILE_WIDTH) / 2;
    float y = (float)shader->top + (float)(slice->first_line + slice->end_line) / (2 * SAMPLES);
    shader->is_planar = shader->shadows == SHADOWS_EVEN &&
                        surface_may_be_planar(placed, &shader->look) &&
                        find_planes(&shader->planes, placed, &shader->look, &shader->facet, x, y);
    shade_tiles(shader, first, end);
}

/// Most of a large face, such as a floor, is evenly lit or evenly dark. Halving its tiles finds the
/// rest, and only those are traced pixel by pixel.
static void shade_by_halves(shaded_painter *shader, int32_t first, int32_t end)
{
    const face_painter *painter = shader->painter;
    while (first < end && is_hidden_tile(painter->faces, first))
        first++;
    if (first == end)
        return;
    box2 box = {{first * TILE_WIDTH, shader->top}, {end * TILE_WIDTH, shader->top + BAND_ROWS}};
    bool is_inside = first >= painter->first_inside && end <= painter->end_inside;
    if (shadows_are_even_in_box(shader->placed, &shader->facet, box, is_inside, shader->reaching))
        shader->shadows = SHADOWS_EVEN;
    else if (end - first == 1 &&
             sample_soft_shadows(shader->placed, &shader->facet, box, shader->reaching))
        shader->shadows = SHADOWS_BLENDED;
    else
        shader->shadows = SHADOWS_TRACED;
    if (shader->shadows == SHADOWS_EVEN || end - first == 1) {
        shade_span(shader, first, end);
    } else {
        shade_by_halves(shader, first, (first + end) / 2);
        shade_by_halves(shader, (first + end) / 2, end);
    }
}

static void load_shader(shaded_painter *shader, uint32_t facet)
{
    const surface *placed = shader->placed;
    shader->look = surface_material(
        placed, mesh_face_material(placed->mesh, placed->mesh->facets.items[facet].face));
    load_facet(&shader->facet, placed, facet, shader->look.texture.picture);
}

/// Loads the shader too, unless the summary is enough.
SIMD_INLINE const facet_summary *find_summary(shaded_painter *shader, summary_cache *cache,
                                              uint32_t facet)
{
    const surface *placed = shader->placed;
    facet_summary *summary = &cache->slots[(facet + (uintptr_t)placed) % SUMMARY_SLOTS];
    bool is_known =
        summary->surface == placed && summary->facet == facet && summary->picture == cache->picture;
    if (!is_known || !summary->is_linear)
        load_shader(shader, facet);
    if (is_known)
        return summary;
    if (placed->mesh->facets.items[facet].corner_count <= FACET_CORNERS)
        summarize_facet(summary, placed, &shader->look, &shader->facet);
    else
        *summary =
            (facet_summary){.has_even_shadows = !surface_takes_shadows(placed, &shader->look),
                            .lights_reaching = 0xFF};
    summary->surface = placed;
    summary->facet = facet;
    summary->picture = cache->picture;
    return summary;
}

static void paint_shaded_slice(face_painter *painter, summary_cache *cache, const paint_face *face,
                               int32_t top)
{
    int32_t first = painter->first_tile, end = painter->end_tile;
    if (first >= end || painter->slice.first_line >= painter->slice.end_line)
        return;
    shaded_painter shader; // Large, so only what will be read is set.
    shader.painter = painter;
    shader.placed = face->surface;
    shader.top = top;
    shader.opacity = 255u - face->faded;
    shader.is_opaque = painter->color >= PIXEL_ALPHA;
    shader.is_planar = false;
    shader.shadows = SHADOWS_EVEN;
    const facet_summary *summary = find_summary(&shader, cache, face->facet);
    shader.linear = summary->is_linear ? summary : NULL;
    if (summary->is_linear) {
        shade_tiles(&shader, first, end);
    } else if (summary->has_even_shadows) {
        for (uint32_t i = 0; i < face->surface->lights->light_count; i++)
            shader.reaching[i] = simd_of_float((float)(summary->lights_reaching >> i & 1));
        shade_span(&shader, first, end);
    } else {
        shade_by_halves(&shader, first, end);
    }
}
