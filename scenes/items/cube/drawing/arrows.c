#include "scenes/items/cube/drawing/parts.h"

#include "renderer/path/arrow.h"

// In pieces.
#define ARROW_WIDTH 0.1
#define ARROW_GAP 0.13     ///< Short of a sticker's middle, so that chained arrows stay apart.
#define HEAD_OVERHANG 0.19 ///< A scaled arrow's head is centred on its end, as in VisualCube.
#define TURN_WIDTH 0.19
#define HALO_WIDTH 0.035

// In widths of the shaft.
#define ARROW_HEAD 3.3
#define TURN_HEAD_LENGTH 2.8
#define TURN_HEAD_WIDTH 3.1

#define HEAD_PITCH 0.9 ///< From one head of a turn arrow to the next, in lengths of a head.
#define TURN_REACH 0.4 ///< From a face's middle, in edges.
#define HIDDEN_OPACITY 0.4
#define MIN_TURN_FACING 0.15

enum {
    MAX_HEADS = 3
};

typedef struct {
    const cube_drawing *drawing;
    const cube_board *board;
    int layers;
    double piece; ///< In pixels.
} arrow_drawing;

static arrow_drawing begin(const cube_drawing *drawing, const cube_board *board)
{
    int layers = drawing->figure->layers;
    return (arrow_drawing){drawing, board, layers, board->edge / layers};
}

/// Where a point of a face is on the board.
static vec2 on_board(const arrow_drawing *arrows, cube_face face, vec2 on_face)
{
    const cube_drawing *drawing = arrows->drawing;
    if (cube_figure_is_flat(drawing->figure))
        return vec2_scale(cube_flat_point(drawing->figure, face, on_face), arrows->piece);
    vec3 point = cube_face_point(face, vec2_scale(on_face, 1 + drawing->look.explode),
                                 cube_exploded_edge(&drawing->look) * arrows->layers / 2);
    vec2 seen;
    draw_list_project(drawing->space, transform3_point(&drawing->place, point), &seen);
    return vec2_sub(seen, arrows->board->origin);
}

/// About 1 for a face seen squarely, 0 for one seen edge on, and less for one seen from behind.
static double facing(const arrow_drawing *arrows, cube_face face)
{
    // The signed area on the board of a small square, a tenth of a piece wide, beside its own.
    vec2 middle = on_board(arrows, face, (vec2){0, 0});
    vec2 right = vec2_sub(on_board(arrows, face, (vec2){0.1, 0}), middle);
    vec2 down = vec2_sub(on_board(arrows, face, (vec2){0, 0.1}), middle);
    return vec2_cross(right, down) / (0.01 * arrows->piece * arrows->piece);
}

/// Paints an arrow along the tools' spine, with a halo that parts it from any colour beneath.
static tempera_status paint_arrow(const arrow_drawing *arrows, const arrow_style *style,
                                  tempera_color color, bool is_hidden)
{
    cube_tools *tools = arrows->drawing->tools;
    const cube_board *board = arrows->board;
    TRY(path_status(&tools->spine));
    path_clear(&tools->path);
    arrow_outline(&tools->path, path_of(&tools->spine), style,
                  0.05 / transform2_magnification(&board->placement));
    TRY(path_status(&tools->path));
    double opacity = arrows->drawing->look.opacity * (is_hidden ? HIDDEN_OPACITY : 1);
    stroke_pen halo = {.width = 2 * HALO_WIDTH * arrows->piece, .join = STROKE_JOIN_ROUND};
    TRY(paint_add_stroke(board->list, path_of(&tools->path), &board->placement, &halo,
                         color_fade(drawing_ink_on(color), opacity * color_alpha(color) / 255)));
    return paint_add_fill(board->list, path_of(&tools->path), &board->placement, false,
                          color_fade(color, opacity));
}

static vec2 sticker_on_board(const arrow_drawing *arrows, int sticker)
{
    return on_board(arrows, cube_sticker_face(arrows->layers, sticker),
                    cube_sticker_middle(arrows->layers, sticker));
}

static bool is_hidden(const arrow_drawing *arrows, int sticker)
{
    return !arrows->drawing->look.is_translucent &&
           facing(arrows, cube_sticker_face(arrows->layers, sticker)) < 0;
}

static vec2 toward(vec2 from, vec2 to, double distance)
{
    vec2 way = vec2_sub(to, from);
    return vec2_step(from, vec2_unit(way), maths_min(distance, vec2_length(way) / 2));
}

/// Where an arrow stops, on the side of its middle that `half` points to.
static vec2 end_of(const arrow_drawing *arrows, const cube_arrow *arrow, vec2 half, vec2 middle,
                   vec2 control, bool has_head)
{
    if (arrow->scale == 0)
        return toward(vec2_add(middle, half), control, ARROW_GAP * arrows->piece);
    return toward(vec2_step(middle, half, arrow->scale), control,
                  has_head ? -HEAD_OVERHANG * arrows->piece : 0);
}

static tempera_status draw_arrow(const arrow_drawing *arrows, const cube_arrow *arrow)
{
    vec2 from = sticker_on_board(arrows, arrow->from), to = sticker_on_board(arrows, arrow->to);
    vec2 middle = vec2_mix(from, to, 0.5), control = middle;
    if (arrow->via != CUBE_NO_STICKER)
        control = vec2_mix(middle, sticker_on_board(arrows, arrow->via), 2 * arrow->pull);
    from = end_of(arrows, arrow, vec2_sub(from, middle), middle, control, arrow->is_swap);
    to = end_of(arrows, arrow, vec2_sub(to, middle), middle, control, true);

    // The ends have moved, and the curve's middle must not.
    control = vec2_add(control, vec2_sub(middle, vec2_mix(from, to, 0.5)));

    path_builder *spine = &arrows->drawing->tools->spine;
    path_clear(spine);
    path_move(spine, from);
    if (arrow->via == CUBE_NO_STICKER)
        path_line(spine, to);
    else
        path_quad(spine, control, to);
    double width = ARROW_WIDTH * arrows->piece *
                   maths_max(arrows->layers / 5.0, cube_detail_scale(&arrows->drawing->look));
    arrow_style style = {width, ARROW_HEAD * width, ARROW_HEAD * width, arrow->is_swap, true};
    return paint_arrow(arrows, &style,
                       arrow->has_color ? arrow->color : arrows->drawing->look.arrow,
                       is_hidden(arrows, arrow->from) && is_hidden(arrows, arrow->to));
}

tempera_status cube_draw_arrows(const cube_drawing *drawing, const cube_board *board)
{
    arrow_drawing arrows = begin(drawing, board);
    for (size_t i = 0; i < drawing->figure->arrow_count; i++)
        TRY(draw_arrow(&arrows, &drawing->figure->arrows[i]));
    return TEMPERA_OK;
}

/// The way that a move's stickers travel over the faces that show it best.
typedef struct {
    const cube_move *move;
    cube_face first; ///< CUBE_FACES if the layers are seen end on.
    bool crosses;    ///< On to the next face.
} turn_route;

static cube_face face_after(const cube_move *move, cube_face face)
{
    return cube_face_toward(
        cube_point_turn(cube_face_frames[face].out, move->face, move->quarters < 0 ? -1 : 1));
}

static double turn_facing(const arrow_drawing *arrows, cube_face face)
{
    cube_view view = arrows->drawing->figure->view;
    if (view == CUBE_PLAN || view == CUBE_NET)
        return face == CUBE_U || (face == CUBE_F && view == CUBE_NET);
    double squareness = facing(arrows, face);
    return squareness > MIN_TURN_FACING ? squareness : 0;
}

static turn_route route_of(const arrow_drawing *arrows, const cube_move *move)
{
    turn_route route = {move, CUBE_FACES, false};
    double best = 0;
    for (cube_face face = CUBE_U; face < CUBE_FACES; face++) {
        double here = turn_facing(arrows, face), next = turn_facing(arrows, face_after(move, face));
        if (cube_face_axis(face) != cube_face_axis(move->face) && here > 0 && here + next > best) {
            best = here + next;
            route = (turn_route){move, face, next > 0};
        }
    }
    return route;
}

/// The point of a layer that lies `along` pieces past a face's middle, as the stickers travel.
static vec2 band_on_board(const arrow_drawing *arrows, const cube_move *move, cube_face face,
                          int layer, double along)
{
    vec3 point = vec3_scale(cube_vector(cube_face_frames[move->face].out),
                            (arrows->layers - 1) / 2.0 - layer);
    point = vec3_step(point, cube_vector(cube_face_frames[face_after(move, face)].out), along);
    const cube_face_frame *frame = &cube_face_frames[face];
    return on_board(arrows, face,
                    (vec2){vec3_dot(point, cube_vector(frame->right)),
                           vec3_dot(point, cube_vector(frame->down))});
}

/// `shortfall` is in pixels.
static void trace_band(const arrow_drawing *arrows, const turn_route *route, int layer,
                       double shortfall)
{
    const cube_move *move = route->move;
    double reach = TURN_REACH * arrows->layers;
    cube_face last = route->crosses ? face_after(move, route->first) : route->first;
    vec2 points[3] = {band_on_board(arrows, move, route->first, layer, -reach),
                      band_on_board(arrows, move, route->first, layer,
                                    route->crosses ? arrows->layers / 2.0 : -reach),
                      band_on_board(arrows, move, last, layer, reach)};
    points[2] = toward(points[2], points[1], shortfall);
    path_polyline(&arrows->drawing->tools->spine, points + !route->crosses, 2u + route->crosses,
                  false, 0.5 * arrows->piece);
}

/// Three quarters of a circle on the end face that shows.
static void trace_circle(const arrow_drawing *arrows, const cube_move *move, double shortfall)
{
    enum {
        POINTS = 10
    };
    cube_face opposite = cube_face_opposite(move->face);
    cube_face face =
        turn_facing(arrows, opposite) > turn_facing(arrows, move->face) ? opposite : move->face;
    double way = (face == move->face) == (move->quarters > 0) ? 1 : -1;
    double radius = arrows->layers / 3.0;
    double sweep = 270 - maths_degrees(shortfall / (radius * arrows->piece));
    vec2 points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        sin_cos angle = maths_sin_cos_degrees(90 + way * (45 + sweep * i / (POINTS - 1)));
        points[i] = on_board(arrows, face, vec2_turn((vec2){radius, 0}, angle));
    }
    path_smooth(&arrows->drawing->tools->spine, points, POINTS, false);
}

tempera_status cube_draw_turn(const cube_drawing *drawing, const cube_board *board,
                              const cube_move *move)
{
    arrow_drawing arrows = begin(drawing, board);
    turn_route route = route_of(&arrows, move);
    bool is_end_on = route.first == CUBE_FACES;
    bool is_under_plan = drawing->figure->view == CUBE_PLAN && is_end_on &&
                         (move->face == CUBE_U ? move->first > 0 : move->last < arrows.layers - 1);
    double width = TURN_WIDTH * arrows.piece * cube_detail_scale(&drawing->look);
    arrow_style style = {width, TURN_HEAD_LENGTH * width, TURN_HEAD_WIDTH * width, false, true};
    for (int layer = move->first; layer <= (is_end_on ? move->first : move->last); layer++) {
        for (int head = 0; head < abs(move->quarters) && head < MAX_HEADS; head++) {
            path_clear(&drawing->tools->spine);
            if (is_end_on)
                trace_circle(&arrows, move, head * HEAD_PITCH * style.head_length);
            else
                trace_band(&arrows, &route, layer, head * HEAD_PITCH * style.head_length);
            TRY(paint_arrow(&arrows, &style, drawing->look.arrow, is_under_plan));
        }
    }
    return TEMPERA_OK;
}
