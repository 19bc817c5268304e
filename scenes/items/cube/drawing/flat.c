#include "scenes/items/cube/drawing/parts.h"

#define NET_PITCH 1.04 ///< From one face to the next, in edges.

// As fractions of the depth of the plan's flaps.
#define FLAP_STICKER_MIDDLE 0.42 ///< Less than half, since its outer border is the wider.
#define FLAP_STICKER_RADIUS 0.3
#define FLAP_LABEL_SCALE 1.2

// As fractions of the same on a whole face, since a flap is small.
#define FLAP_BODY_ROUNDING 0.8
#define FLAP_STICKER_ROUNDING 0.7
#define FLAP_INNER_BORDER 0.25

/// How deep the plan's flaps are, in pieces: about an eighth of the edge, but less than a piece.
static double side_depth(int layers)
{
    return maths_min(0.8, 0.04 + 0.12 * layers);
}

vec2 cube_flat_reach(const cube_figure *figure)
{
    if (figure->view == CUBE_NET)
        return (vec2){0.5 + 1.5 * NET_PITCH, 0.5 + NET_PITCH};
    double reach = 0.5 + side_depth(figure->layers) / figure->layers;
    return (vec2){reach, reach};
}

/// A point so far beyond the top face's edge, toward a side.
static vec2 beside_top(int layers, cube_face side, double along, double beyond)
{
    vec3 point = cube_face_point(side, (vec2){along, 0}, layers / 2.0 + beyond);
    return (vec2){point.x, point.z};
}

vec2 cube_flat_point(const cube_figure *figure, cube_face face, vec2 on_face)
{
    static const vec2 net[CUBE_FACES] = {{-0.5, -1}, {0.5, 0},  {-0.5, 0},
                                         {-0.5, 1},  {-1.5, 0}, {1.5, 0}};
    int layers = figure->layers;
    if (figure->view == CUBE_NET)
        return vec2_step(on_face, net[face], NET_PITCH * layers);
    if (face == CUBE_U || face == CUBE_D)
        return (vec2){on_face.x, face == CUBE_U ? on_face.y : -on_face.y};
    return beside_top(layers, face, on_face.x, side_depth(layers) * FLAP_STICKER_MIDDLE);
}

static void add_tile(path_builder *out, const cube_tile *tile)
{
    for (int corner = 0; corner < 4; corner++) {
        if (tile->radii[corner] > 0)
            path_arc(out, cube_tile_pivot(tile, corner), tile->radii[corner], 270 - 90 * corner,
                     -90);
        else
            path_line(out, cube_tile_pivot(tile, corner));
    }
    path_close(out);
}

/// The top face and its four flaps.
static void add_plan_body(path_builder *out, const cube_look *look)
{
    static const cube_face sides[4] = {CUBE_F, CUBE_R, CUBE_B, CUBE_L};
    int layers = look->figure->layers;
    double half = layers / 2.0;
    vec2 corners[12];
    for (int i = 0; i < 4; i++) {
        corners[3 * i] = beside_top(layers, sides[i], -half, side_depth(layers));
        corners[3 * i + 1] = beside_top(layers, sides[i], half, side_depth(layers));
        corners[3 * i + 2] = beside_top(layers, sides[i], half, 0);
    }
    path_polyline(out, corners, COUNT_OF(corners), true,
                  FLAP_BODY_ROUNDING * cube_body_radius(look));
}

static tempera_status paint_body(const cube_drawing *drawing, const cube_board *board,
                                 const transform2 *placement)
{
    const cube_look *look = &drawing->look;
    path_builder *path = &drawing->tools->path;
    path_clear(path);
    if (drawing->figure->view == CUBE_PLAN)
        add_plan_body(path, look);
    for (cube_face face = CUBE_U; drawing->figure->view == CUBE_NET && face < CUBE_FACES; face++) {
        vec2 middle = cube_flat_point(drawing->figure, face, (vec2){0, 0});
        path_rect(path, box2_widen((box2){middle, middle}, drawing->figure->layers / 2.0),
                  cube_body_radius(look));
    }
    TRY(path_status(path));
    TRY(paint_add_fill(board->list, path_of(path), placement, false,
                       color_fade(look->body, look->body_opacity)));
    stroke_pen pen = {.width = look->stroke_width * drawing->figure->layers / board->edge};
    return paint_add_stroke(board->list, path_of(path), placement, &pen,
                            color_fade(look->stroke, look->opacity));
}

/// A side sticker of the plan: as wide as its neighbour on top, but shallow.
static cube_tile side_tile(const cube_look *look, cube_face face, int column)
{
    int layers = look->figure->layers;
    cube_tile whole = cube_sticker_tile(look, 0, column);
    double inset = whole.box.low.y + layers / 2.0;
    box2 box = box2_include(BOX2_EMPTY,
                            beside_top(layers, face, whole.box.low.x, FLAP_INNER_BORDER * inset));
    box = box2_include(box, beside_top(layers, face, whole.box.high.x, side_depth(layers) - inset));
    double radius = look->is_stickerless
                        ? 0
                        : maths_min(FLAP_STICKER_ROUNDING * cube_sticker_radius(look),
                                    FLAP_STICKER_RADIUS * side_depth(layers));
    return (cube_tile){box, {radius, radius, radius, radius}};
}

/// Over the sticker whose outline is in the tools' path.
static tempera_status paint_prints(const cube_drawing *drawing, display_list *list,
                                   const transform2 *placement, int place)
{
    cube_print prints[CUBE_MAX_PRINTS];
    int count = cube_prints_at(drawing, place, prints);
    vec2 face = cube_flat_point(drawing->figure, cube_sticker_face(drawing->figure->layers, place),
                                (vec2){0, 0});
    for (int i = 0; i < count; i++) {
        // An image cannot be tinted here, so a dimmed one fades into its dimmed sticker.
        double opacity = color_alpha(prints[i].tint) * color_red(prints[i].tint) / (255.0 * 255);
        paint_source image = {PAINT_BITMAP, color_fade(0xFFFFFFFF, opacity), prints[i].placement,
                              .image = prints[i].image};
        image.placement.origin = vec2_add(image.placement.origin, face);
        transform2 in_picture = transform2_compose(placement, &image.placement);
        TRY(prints[i].is_logo
                ? paint_add_image(list, image.image, &in_picture, opacity)
                : paint_fill_with(list, path_of(&drawing->tools->path), placement, false, &image));
    }
    return TEMPERA_OK;
}

static tempera_status paint_sticker(const cube_drawing *drawing, display_list *list,
                                    const transform2 *placement, int place)
{
    const cube_figure *figure = drawing->figure;
    int layers = figure->layers, row = place / layers % layers, column = place % layers;
    cube_face face = cube_sticker_face(layers, place);
    bool is_flap = figure->view == CUBE_PLAN && face != CUBE_U;
    if (is_flap && (face == CUBE_D || row > 0))
        return TEMPERA_OK;
    cube_tile tile = is_flap ? side_tile(&drawing->look, face, column)
                             : cube_sticker_tile(&drawing->look, row, column);
    if (!is_flap)
        tile.box = (box2){cube_flat_point(figure, face, tile.box.low),
                          cube_flat_point(figure, face, tile.box.high)};
    path_builder *path = &drawing->tools->path;
    path_clear(path);
    add_tile(path, &tile);
    TRY(path_status(path));
    TRY(paint_add_fill(list, path_of(path), placement, false, cube_color_at(drawing, place)));
    if (!is_flap)
        TRY(paint_prints(drawing, list, placement, place));

    double scale = is_flap ? FLAP_LABEL_SCALE * side_depth(layers) : 1;
    transform2 middle = transform2_place((vec2){scale, scale}, 0, box2_center(tile.box));
    transform2 on_sticker = transform2_compose(placement, &middle);
    return cube_paint_label(drawing, place, list, &on_sticker);
}

tempera_status cube_draw_flat(const cube_drawing *drawing, const cube_board *board)
{
    double piece = board->edge / drawing->figure->layers;
    transform2 scaling = transform2_place((vec2){piece, piece}, 0, (vec2){0, 0});
    transform2 placement = transform2_compose(&board->placement, &scaling);
    TRY(paint_body(drawing, board, &placement));
    for (int place = 0; place < cube_sticker_count(drawing->figure->layers); place++)
        TRY(paint_sticker(drawing, board->list, &placement, place));
    return TEMPERA_OK;
}
