// Records a cube as blocks. Stickers are decals on a block's sides, so even a large cube gives the
// sort only a few dozen faces.
#include "scenes/items/cube/drawing/parts.h"

#include "scenes/items/cube/drawing/block.h"

#define LABEL_LIFT 2e-3   ///< In edges, so that a label's own face does not hide it.
#define HINT_BORDER 0.025 ///< In pieces.
#define HINT_OPACITY 0.45 ///< Of a hint's border.

typedef struct {
    const cube_drawing *drawing;
    int layers;
    const cube_move *turning; ///< NULL at rest.
    block_shape shape;
    material body;
} solid_drawing;

typedef struct {
    block_range range;
    transform3 place;
    bool is_turning;
} block;

/// What the decal of a print points to.
typedef struct {
    instance face;
    vec3 corners[4];
} printed_face;

/// Lays the whole image in the plane of `on`, whose sticker shows a part of it.
static tempera_status make_print(const solid_drawing *cube, const cube_print *print, cube_face face,
                                 double height, const instance *on, decal *patch)
{
    static const mesh_uv uvs[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    printed_face *made = item_take(cube->drawing->context, 1, sizeof *made);
    TRY(status_of_memory(made));
    for (int i = 0; i < 4; i++) {
        vec2 pixel = {uvs[i].u * (double)print->image->width,
                      (1.0 - uvs[i].v) * print->image->height};
        made->corners[i] =
            cube_face_point(face, transform2_point(&print->placement, pixel), height);
    }
    made->face = (instance){.place = on->place,
                            .material = {.fill = print->tint,
                                         .texture.picture = print->texture,
                                         .gloss = on->material.gloss,
                                         .shininess = on->material.shininess,
                                         .unlit = on->material.unlit}};
    // Visibility knows the print only by this colour. Its alpha is halved if the picture has any
    // transparency, so that the print counts as translucent and what lies beneath is kept.
    patch->color =
        color_fade(patch->color | 0xFF000000,
                   color_alpha(print->tint) / (print->texture->is_opaque ? 255.0 : 512.0));
    patch->print = &made->face;
    if (print->is_logo) {
        patch->corners = made->corners;
        patch->corner_count = COUNT_OF(made->corners);
    }
    return draw_list_make_face(cube->drawing->space, made->corners,
                               &(mesh_face_def){.count = 4, .uvs = uvs}, &made->face.mesh);
}

/// Room for the decals of so many stickers; NULL on failure.
static decal *take_decals(const solid_drawing *cube, int stickers)
{
    int each = cube->drawing->figure->pictures ? 1 + CUBE_MAX_PRINTS : 1;
    return item_take(cube->drawing->context, (size_t)stickers * (size_t)each, sizeof(decal));
}

/// Appends to `decals`, which are those of `on`, the sticker at a place and what is printed on it.
static tempera_status add_sticker(const solid_drawing *cube, int place, decal outline,
                                  double height, decal *decals, instance *on)
{
    outline.color = cube_color_at(cube->drawing, place);
    on->decals = decals;
    decals[on->decal_count++] = outline;
    if (!cube->drawing->figure->pictures)
        return TEMPERA_OK;
    cube_print prints[CUBE_MAX_PRINTS];
    for (int i = 0, count = cube_prints_at(cube->drawing, place, prints); i < count; i++) {
        decal *patch = &decals[on->decal_count++];
        *patch = outline;
        TRY(make_print(cube, &prints[i], cube_sticker_face(cube->layers, place), height, on,
                       patch));
    }
    return TEMPERA_OK;
}

static size_t outline_inward(const solid_drawing *cube, const cube_tile *tile, cube_face face,
                             double height, vec3 *out)
{
    vec3 corners[TILE_MAX_CORNERS];
    size_t count = block_outline_tile(tile, &cube->shape.sticker_arc, face, height, corners);
    for (size_t i = 0; i < count; i++)
        out[i] = corners[count - 1 - i];
    return count;
}

/// A copy of the sticker that floats off its face and looks back at it.
static tempera_status add_hint(const solid_drawing *cube, const block *part, const block_side *side,
                               int row, int column)
{
    const cube_drawing *drawing = cube->drawing;
    int place = cube_sticker_at(cube->layers, side->face, row, column);
    if (!color_alpha(cube_color_at(drawing, place)))
        return TEMPERA_OK;
    decal *decals = take_decals(cube, 1);
    vec3 *corners = item_take(drawing->context, TILE_MAX_CORNERS, sizeof *corners);
    TRY(item_status(drawing->context));
    tempera_color ink = color_fade(drawing->look.ink, HINT_OPACITY * drawing->look.opacity);
    instance hint = {
        .place = part->place,
        .material = {.fill = ink, .unlit = true, .one_sided = true, .casts_no_shadow = true}};
    double height = side->height + CUBE_HINT_DISTANCE * cube->layers;
    cube_tile tile = cube_sticker_tile(&drawing->look, row, column);
    size_t count = outline_inward(cube, &tile, side->face, height, corners);
    TRY(draw_list_make_polygon(drawing->space, corners, count, &hint.mesh));

    tile.box = box2_widen(tile.box, -HINT_BORDER);
    for (int corner = 0; corner < 4; corner++)
        tile.radii[corner] = maths_max(0, tile.radii[corner] - HINT_BORDER);
    count = outline_inward(cube, &tile, side->face, height, corners);
    TRY(add_sticker(cube, place, (decal){corners, .corner_count = (uint32_t)count}, height, decals,
                    &hint));
    return draw_list_add_instance(drawing->space, &hint);
}

/// The degrees through which a label has spun, so as to stand upright again where the move ends.
static double label_spin(const solid_drawing *cube, cube_face face)
{
    const cube_move *move = cube->turning;
    const cube_face_frame *frame = &cube_face_frames[face];
    cube_face arrival = cube_face_toward(cube_point_turn(frame->out, move->face, move->quarters));
    cube_point upright =
        cube_point_turn(cube_face_frames[arrival].right, move->face, -move->quarters);
    double radians =
        maths_atan2(cube_point_dot(upright, frame->down), cube_point_dot(upright, frame->right));
    double degrees = arrival == face && cube_face_axis(face) == cube_face_axis(move->face)
                         ? (face == move->face ? -90.0 : 90.0) * move->quarters
                         : maths_degrees(radians);
    return degrees * cube->drawing->moment.fraction;
}

static tempera_status add_label(const solid_drawing *cube, const block *part,
                                const block_side *side, int row, int column)
{
    const cube_drawing *drawing = cube->drawing;
    int place = cube_sticker_at(cube->layers, side->face, row, column);
    if (!drawing->figure->markings[drawing->tools->arrangement[place]].label)
        return TEMPERA_OK;
    // The middle, and half a piece along the text and down it.
    sin_cos spin = maths_sin_cos_degrees(part->is_turning ? label_spin(cube, side->face) : 0);
    const vec2 offsets[3] = {
        {0, 0}, vec2_turn((vec2){0.5, 0}, spin), vec2_turn((vec2){0, 0.5}, spin)};
    vec3 points[3];
    vec2 seen[3];
    for (int i = 0; i < 3; i++) {
        vec2 on_face = vec2_add(cube_sticker_middle(cube->layers, place), offsets[i]);
        points[i] = transform3_point(
            &part->place,
            cube_face_point(side->face, on_face, side->height + LABEL_LIFT * cube->layers));
        if (!draw_list_project(drawing->space, points[i], &seen[i]))
            return TEMPERA_OK;
    }
    transform2 flat = {.x = vec2_scale(vec2_sub(seen[1], seen[0]), 2),
                       .y = vec2_scale(vec2_sub(seen[2], seen[0]), 2)};
    // A mirrored cube's letters still read from left to right.
    if (vec3_dot(vec3_cross(part->place.x, part->place.y), part->place.z) < 0)
        flat.x = vec2_scale(flat.x, -1);
    if (!(vec2_cross(flat.x, flat.y) > 0))
        return TEMPERA_OK;
    billboard_sheet sheet;
    TRY(draw_list_add_billboard(drawing->space, points[0], true, &sheet));
    transform2 on_sticker = transform2_compose(&sheet.placement, &flat);
    return cube_paint_label(drawing, place, sheet.list, &on_sticker);
}

typedef tempera_status cell_adder(const solid_drawing *cube, const block *part,
                                  const block_side *side, int row, int column);

static tempera_status add_cells(const solid_drawing *cube, const block *part,
                                const block_side *side, cell_adder *add)
{
    for (int row = side->first_row; row < side->end_row; row++)
        for (int column = side->first_column; column < side->end_column; column++)
            TRY(add(cube, part, side, row, column));
    return TEMPERA_OK;
}

/// Gives a side's instance its stickers, in this frame's colours. *outlines moves past them.
static tempera_status color_stickers(const solid_drawing *cube, const block_side *side,
                                     const decal **outlines, instance *out)
{
    int count = (side->end_row - side->first_row) * (side->end_column - side->first_column);
    decal *decals = take_decals(cube, count);
    TRY(status_of_memory(decals));
    for (int row = side->first_row; row < side->end_row; row++)
        for (int column = side->first_column; column < side->end_column; column++)
            TRY(add_sticker(cube, cube_sticker_at(cube->layers, side->face, row, column),
                            *(*outlines)++, side->height, decals, out));
    return TEMPERA_OK;
}

/// With no body to lie on, each sticker is a face of its own.
static tempera_status add_without_body(const solid_drawing *cube, const instance *side)
{
    draw_list *world = cube->drawing->space;
    TRY(draw_list_add_mesh(world, side->mesh, &side->place, &side->material));
    for (uint32_t i = 0; i < side->decal_count; i++) {
        const decal *sticker = &side->decals[i];
        instance alone = {.place = side->place, .material = side->material, .decals = sticker + 1};
        alone.material.fill = sticker->color;
        alone.material.stroke = 0;
        for (; i + 1 < side->decal_count && side->decals[i + 1].print; i++)
            alone.decal_count++;
        if (!color_alpha(sticker->color))
            continue;
        TRY(draw_list_make_polygon(world, sticker->corners, sticker->corner_count, &alone.mesh));
        TRY(draw_list_add_instance(world, &alone));
    }
    return TEMPERA_OK;
}

static tempera_status add_block(const solid_drawing *cube, const block *part)
{
    const cube_drawing *drawing = cube->drawing;
    const block_geometry *geometry =
        block_geometry_of(drawing->context, &cube->shape, &part->range);
    if (!geometry)
        return item_status(drawing->context);
    uint32_t solid = (uint32_t)drawing->space->instances.count + 1;
    const decal *outlines = geometry->stickers.items;
    for (cube_face face = CUBE_U; face < CUBE_FACES; face++) {
        block_side side = block_side_of(&part->range, cube->layers, face);
        instance placed = {&geometry->sides[face], part->place, .material = cube->body,
                           .convex_solid = solid};
        if (side.has_stickers)
            TRY(color_stickers(cube, &side, &outlines, &placed));
        TRY(color_alpha(cube->body.fill) ? draw_list_add_instance(drawing->space, &placed)
                                         : add_without_body(cube, &placed));
        if (side.has_stickers && drawing->figure->has_labels)
            TRY(add_cells(cube, part, &side, add_label));
        if (side.has_stickers && drawing->look.has_hints)
            TRY(add_cells(cube, part, &side, add_hint));
    }
    instance caps = {&geometry->caps, part->place, cube->body, .convex_solid = solid};
    caps.material.stroke = 0;
    return draw_list_add_instance(drawing->space, &caps);
}

double cube_exploded_edge(const cube_look *look)
{
    return 1 + look->explode * (look->figure->layers - 1) / look->figure->layers;
}

/// Gives the framing the corners of a slab, and of the hints that float behind it.
static tempera_status bound_slab(const solid_drawing *cube, const block *slab)
{
    const cube_drawing *drawing = cube->drawing;
    double stretch = cube_exploded_edge(&drawing->look);
    vec3 away = vec3_cross(drawing->right, drawing->down);
    for (cube_face face = CUBE_U; face < CUBE_FACES; face++) {
        block_side side = block_side_of(&slab->range, cube->layers, face);
        vec3 out = transform3_direction(&slab->place, cube_vector(cube_face_frames[face].out));
        vec3 corners[2 * TILE_MAX_CORNERS];
        size_t count = block_outline_side(&cube->shape, &side, corners);
        if (drawing->look.has_hints && side.has_stickers && vec3_dot(out, away) > 0) {
            side.height += CUBE_HINT_DISTANCE * cube->layers / stretch;
            count += block_outline_side(&cube->shape, &side, corners + count);
        }
        for (size_t i = 0; i < count; i++)
            corners[i] = vec3_scale(corners[i], stretch);
        TRY(draw_list_add_bounds(drawing->space, corners, count, &slab->place));
    }
    return TEMPERA_OK;
}

/// Each piece of the slab that carries a sticker, moved out from the cube's centre.
static tempera_status add_pieces(const solid_drawing *cube, const block *slab)
{
    const int *low = slab->range.low, *high = slab->range.high;
    int last = cube->layers - 1;
    for (int x = low[0]; x < high[0]; x++) {
        for (int y = low[1]; y < high[1]; y++) {
            for (int z = low[2]; z < high[2]; z++) {
                if (last > 0 && x % last && y % last && z % last)
                    continue;
                vec3 middle = {x - last / 2.0, y - last / 2.0, z - last / 2.0};
                block piece = {{{x, y, z}, {x + 1, y + 1, z + 1}}, slab->place, slab->is_turning};
                piece.place.origin =
                    transform3_point(&slab->place, vec3_scale(middle, cube->drawing->look.explode));
                TRY(add_block(cube, &piece));
            }
        }
    }
    return TEMPERA_OK;
}

/// Layers from `first` up to `end`, counted from a face.
static block_range slab_of(int layers, cube_face face, int first, int end)
{
    int axis = cube_face_axis(face);
    bool is_forward = cube_face_frames[face].out.along[axis] > 0;
    block_range slab = {{0, 0, 0}, {layers, layers, layers}};
    slab.low[axis] = is_forward ? layers - end : first;
    slab.high[axis] = is_forward ? layers - first : end;
    return slab;
}

typedef tempera_status slab_adder(const solid_drawing *cube, const block *slab);

/// The whole cube at rest; otherwise the layers that turn, and those to either side.
static tempera_status add_slabs(solid_drawing *cube, slab_adder *add)
{
    const cube_drawing *drawing = cube->drawing;
    int layers = cube->layers;
    if (drawing->moment.fraction == 0)
        return add(cube, &(block){slab_of(layers, CUBE_U, 0, layers), drawing->place, false});

    const cube_move *move = cube->turning = &drawing->figure->moves.items[drawing->moment.done];
    transform3 turn = transform3_rotation(cube_vector(cube_face_frames[move->face].out),
                                          -90.0 * move->quarters * drawing->moment.fraction);
    const int cuts[] = {0, move->first, move->last + 1, layers};
    for (int i = 0; i < 3; i++) {
        block slab = {slab_of(layers, move->face, cuts[i], cuts[i + 1]), drawing->place, i == 1};
        if (slab.is_turning)
            slab.place = transform3_compose(&drawing->place, &turn);
        if (cuts[i] < cuts[i + 1])
            TRY(add(cube, &slab));
    }
    return TEMPERA_OK;
}

tempera_status cube_bound_solid(const cube_drawing *drawing)
{
    solid_drawing cube = {drawing, drawing->figure->layers, .shape.look = &drawing->look};
    return add_slabs(&cube, bound_slab);
}

tempera_status cube_draw_solid(const cube_drawing *drawing)
{
    const cube_look *look = &drawing->look;
    int layers = drawing->figure->layers;
    double piece = vec3_length(drawing->right) / layers;
    double pixels = piece * draw_list_pixels_per_unit(drawing->space, drawing->place.origin,
                                                      piece * layers / 2);
    solid_drawing cube = {.drawing = drawing,
                          .layers = layers,
                          .shape = block_shape_for(look, pixels),
                          .body = {.fill = color_fade(look->body, look->body_opacity),
                                   .opacity = look->opacity,
                                   .one_sided = !look->is_translucent,
                                   .stroke = color_fade(look->stroke, look->opacity),
                                   .stroke_width = look->stroke_width}};
    return add_slabs(&cube, look->explode > 0 ? add_pieces : add_block);
}
