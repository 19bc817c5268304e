#include "scenes/items/simulate/picture.h"

#include "scenes/items/common/drawing.h"
#include "scenes/items/overlay/shapes.h"
#include "scenes/items/simulate/joints.h"
#include "scenes/items/simulate/members.h"
#include "scenes/items/simulate/plan.h"
#include "scenes/items/simulate/trail.h"

/// Each option's first key takes these words too, so that `trails: true` does what it says.
enum {
    SWITCH_OFF,
    SWITCH_ON
};
static const char *const switch_words[] = {"false", "true", NULL};

static const double USUAL_TRAIL_TIME = 0.5, USUAL_ARROW_TIME = 0.25;
static const tempera_color USUAL_FLASH = 0xFFF5C542;

const key_spec picture_colors_key = {"colors", KEY_VALUE,
                                     .help =
                                         "The colours that balls with no fill take in turn, and "
                                         "that `recolor` goes through; by default, the theme's."};
const key_spec picture_recolor_key = {"recolor",
                                      KEY_BOOL,
                                      0,
                                      "false",
                                      .help =
                                          "Whether a ball takes the next of `colors` at each "
                                          "impact; with `mutual`, only at those with another ball.",
                                      .choices = WORDS("mutual")};
const key_spec picture_show_key = {
    "show", KEY_CHOICES,
    .help = "What to draw of the physics: the bodies' points of contact, the forces there, the "
            "impulses of impacts, and centres of mass.",
    .choices = WORDS("contacts", "forces", "impulses", "centers")};

static const key_spec flash_color_key = {
    "color", KEY_COLOR, .help = "The colour at the moment of impact; gold by default.",
    .choices = switch_words};
static const key_spec flash_time_key = {"time", KEY_TIME, KEY_POSITIVE, "0.25s",
                                        .help = "How long it takes to fade."};
const key_spec picture_flash_key = {
    "flash", KEY_MAP, KEY_SHORTHAND,
    .help = "Lights a ball up at each impact: `true`, a colour, or a map.",
    .keys = KEYS(&flash_color_key, &flash_time_key)};

static const key_spec trail_time_key = {
    "time", KEY_TIME, KEY_NOT_NEGATIVE,
    .help = "How far back they reach; half a second by default.", .choices = switch_words};
static const key_spec trail_width_key = {
    "width", KEY_NUMBER, KEY_NOT_NEGATIVE,
    .help = "Their width at the ball, in pixels; by default, the ball's."};
static const key_spec trail_opacity_key = {"opacity", KEY_NUMBER, 0, "0.25", .help = "From 0 to 1.",
                                           .max = 1};
const key_spec picture_trails_key = {
    "trails", KEY_MAP, KEY_SHORTHAND,
    .help = "Draws the path behind each ball: `true`, a time, or a map.",
    .keys = KEYS(&trail_time_key, &trail_width_key, &trail_opacity_key)};

static const key_spec arrow_time_key = {
    "time", KEY_TIME, KEY_NOT_NEGATIVE,
    .help = "An arrow is as long as the way gone in this time; a quarter second by default.",
    .choices = switch_words};
static const key_spec arrow_color_key = {
    "color", KEY_COLOR, .help = "By default, one that reads well on the background."};
static const key_spec arrow_width_key = {"width", KEY_NUMBER, KEY_NOT_NEGATIVE, "2",
                                         .help = "In pixels."};
const key_spec picture_arrows_key = {
    "arrows", KEY_MAP, KEY_SHORTHAND,
    .help = "Draws each ball's velocity: `true`, a time, or a map.",
    .keys = KEYS(&arrow_time_key, &arrow_color_key, &arrow_width_key)};

typedef struct {
    item_context *context;
    const plan *plan;
    const snapshot *now;
    transform2 placement;
    item_style style;
    const tempera_color *palette;
    uint32_t palette_size;
    bool recolors, recolors_mutually;
    tempera_color flash;
    double flash_time;    ///< Zero for no flash.
    item_style *styles;   ///< By circle or scatter. One that does not exist now has no opacity.
    tempera_color *fills; ///< By ball, before opacity.
} picture;

/// The time of an option, or zero if it is off.
static double option_time(item_context *context, const key_spec *option, double usual)
{
    if (!key_given(context, option))
        return 0;
    item_context map = key_map(context, option);
    const key_spec *time = option->keys[0];
    int word = key_choice(&map, time);
    if (word == SWITCH_OFF)
        return 0;
    return word == SWITCH_ON || !key_given(&map, time) ? usual : key_number(&map, time);
}

double picture_trail_time(item_context *context)
{
    return option_time(context, &picture_trails_key, USUAL_TRAIL_TIME);
}

static void read_flash(picture *scene)
{
    item_context map = key_map(scene->context, &picture_flash_key);
    int word = key_choice(&map, &flash_color_key);
    if (!key_given(scene->context, &picture_flash_key) || word == SWITCH_OFF)
        return;
    bool has_color = word == KEY_NO_CHOICE && key_given(&map, &flash_color_key);
    scene->flash = has_color ? key_color(&map, &flash_color_key) : USUAL_FLASH;
    scene->flash_time = key_number(&map, &flash_time_key);
}

static tempera_status read_palette(picture *scene)
{
    if (!key_given(scene->context, &picture_colors_key)) {
        scene->palette = item_style_of(scene->context).theme->palette;
        scene->palette_size = THEME_COLORS;
        return TEMPERA_OK;
    }
    value given = key_value(scene->context, &picture_colors_key);
    uint32_t count = given.type == VALUE_LIST ? given.count : 1;
    const value *entries = given.type == VALUE_LIST ? given.items : &given;
    tempera_color *palette = item_take(scene->context, count + 1, sizeof *palette);
    TRY(item_status(scene->context));
    uint32_t read = 0;
    while (read < count && value_to_color(entries[read], &palette[read]))
        read++;
    if (count == 0 || read < count) {
        key_error(scene->context, &picture_colors_key,
                  "'colors' needs a list of one or more colours");
        report_hint(item_report(scene->context), "write them as in [red, \"#2f6fde\"]");
        return TEMPERA_BAD_INPUT;
    }
    scene->palette = palette;
    scene->palette_size = count;
    return TEMPERA_OK;
}

/// A ball's own fill stands first in its turn through the palette, so that each impact shows.
static tempera_color recolored(const picture *scene, tempera_color fill, uint32_t index)
{
    uint64_t impacts = scene->recolors_mutually ? scene->now->balls[index].ball_impacts
                                                : scene->now->balls[index].impacts;
    if (!scene->recolors || impacts == 0)
        return fill;
    uint32_t start = index % scene->palette_size;
    for (uint32_t i = 0; i < scene->palette_size && scene->palette[start] != fill; i++)
        start = (start + 1) % scene->palette_size;
    return scene->palette[(start + impacts) % scene->palette_size];
}

static tempera_color flashed(const picture *scene, tempera_color fill, const ball_state *ball)
{
    double age = scene->now->time - ball->last_impact;
    if (ball->impacts == 0 || age >= scene->flash_time)
        return fill;
    double fraction = (1 - age / scene->flash_time) * color_alpha(scene->flash) / 255;
    return color_mix(fill, scene->flash | 0xFF000000, fraction);
}

static void choose_fills(picture *scene, item_context *source, const item_style *style)
{
    const member *balls = item_data(source->item);
    bool has_formula =
        item_kind_of(source->item) == &scatter_kind && key_given(source, &scatter_color_key);
    for (uint32_t i = 0; i < balls->count; i++) {
        uint32_t index = balls->index->first + i;
        const ball_state *ball = &scene->now->balls[index];
        tempera_color fill =
            style->fill_source ? style->fill : scene->palette[index % scene->palette_size];
        if (has_formula) {
            item_set_local(source, SCATTER_LOCAL_INDEX, i);
            item_set_local(source, SCATTER_LOCAL_SPEED, vec2_length(ball->velocity));
            item_set_local(source, SCATTER_LOCAL_HITS, (double)ball->impacts);
            fill = key_color(source, &scatter_color_key);
        }
        scene->fills[index] = recolored(scene, fill, index);
    }
}

/// The simulation's own stroke is for its walls, and does not pass down.
static item_style member_style(const picture *scene, item_context *source)
{
    item_style style = item_style_of(source);
    if (style.stroke_source == STYLE_INHERITED && scene->style.stroke_source == STYLE_GIVEN)
        style.stroke_source = STYLE_ABSENT;
    if (!item_exists(source))
        style.opacity = 0;
    return style;
}

static tempera_status choose_looks(picture *scene)
{
    item_list sources = scene->plan->balls;
    scene->recolors_mutually = key_choice(scene->context, &picture_recolor_key) != KEY_NO_CHOICE;
    scene->recolors = scene->recolors_mutually || key_bool(scene->context, &picture_recolor_key);
    scene->styles = item_take(scene->context, sources.count + 1, sizeof *scene->styles);
    scene->fills = item_take(scene->context, scene->plan->count + 1, sizeof *scene->fills);
    read_flash(scene);
    TRY(read_palette(scene));
    for (uint32_t i = 0; i < sources.count; i++) {
        item_context source = item_context_of(scene->context, sources.items[i]);
        scene->styles[i] = member_style(scene, &source);
        choose_fills(scene, &source, &scene->styles[i]);
    }
    return item_status(scene->context);
}

/// One layer of the picture, to be drawn for each visible ball.
typedef struct ball_layer {
    tempera_status (*draw)(const picture *scene, const struct ball_layer *layer, uint32_t index);
    double time, width, opacity;
    tempera_color color;
    item_context source; ///< Of the ball in hand, like `style`.
    const item_style *style;
} ball_layer;

static tempera_status draw_layer(const picture *scene, ball_layer layer)
{
    TRY(item_status(scene->context));
    for (uint32_t i = 0; i < scene->plan->balls.count; i++) {
        const member *balls = item_data(scene->plan->balls.items[i]);
        layer.source = item_context_of(scene->context, scene->plan->balls.items[i]);
        layer.style = &scene->styles[i];
        for (uint32_t j = 0; j < balls->count && layer.style->opacity > 0; j++)
            TRY(layer.draw(scene, &layer, balls->index->first + j));
    }
    return TEMPERA_OK;
}

static tempera_status draw_trail(const picture *scene, const ball_layer *layer, uint32_t index)
{
    const snapshot *now = scene->now;
    const uint32_t *starts = &now->trail_starts[index];
    trail wake = {now->waypoints + starts[0],
                  starts[1] - starts[0],
                  {now->balls[index].at, now->time},
                  layer->time,
                  layer->width >= 0 ? layer->width / 2 : scene->plan->starts[index].radius};
    path_builder *outline = drawing_outline(scene->context);
    TRY(item_status(scene->context));
    trail_outline(outline, &wake);
    TRY(path_status(outline));
    return paint_add_fill(item_display_list(scene->context), path_of(outline), &scene->placement,
                          false,
                          color_fade(scene->fills[index], layer->opacity * layer->style->opacity));
}

static tempera_status draw_trails(const picture *scene)
{
    ball_layer layer = {.draw = draw_trail, .time = scene->plan->trail_time};
    if (layer.time == 0)
        return TEMPERA_OK;
    item_context map = key_map(scene->context, &picture_trails_key);
    layer.width = key_number_or(&map, &trail_width_key, -1);
    layer.opacity = key_number(&map, &trail_opacity_key);
    return draw_layer(scene, layer);
}

static tempera_status draw_spoke(item_context *source, const tempera_shape *disc,
                                 const transform2 *placement, const item_style *style)
{
    const vec2 ends[] = {disc->at, {disc->at.x + 0.75 * disc->radius, disc->at.y}};
    line_look look = line_look_plain(color_fade(drawing_ink_on(style->fill), 0.55 * style->opacity),
                                     disc->radius / 8);
    return line_paint(source, path_of_segment(ends), placement, &look);
}

static tempera_status draw_body(const picture *scene, item_context *source, const item_style *style,
                                uint32_t index)
{
    const member *self = item_data(source->item);
    transform2 move = member_motion(source, index),
               placement = transform2_compose(&scene->placement, &move);
    TRY(shape_paint(source, &self->shape, &placement, style));
    if (self->shape.kind != TEMPERA_SHAPE_CIRCLE || !key_bool(source, &body_spoke_key))
        return item_status(source);
    return draw_spoke(source, &self->shape, &placement, style);
}

static tempera_status draw_ball(const picture *scene, const ball_layer *layer, uint32_t index)
{
    const ball_state *ball = &scene->now->balls[index];
    tempera_shape circle = {.struct_size = sizeof circle,
                            .kind = TEMPERA_SHAPE_CIRCLE,
                            .at = ball->at,
                            .radius = scene->plan->starts[index].radius};
    item_context source = layer->source;
    item_style style = *layer->style;
    style.fill = flashed(scene, scene->fills[index], ball);
    style.fill_source = STYLE_GIVEN;
    return scene->plan->def.body_count ? draw_body(scene, &source, &style, index)
                                       : shape_paint(&source, &circle, &scene->placement, &style);
}

static tempera_status draw_arrow(const picture *scene, const ball_layer *layer, uint32_t index)
{
    const ball_state *ball = &scene->now->balls[index];
    vec2 reach = vec2_scale(ball->velocity, layer->time);
    if (vec2_length(reach) < layer->width)
        return TEMPERA_OK;
    const vec2 ends[] = {ball->at, vec2_add(ball->at, reach)};
    line_look look = line_look_plain(color_fade(layer->color, layer->style->opacity), layer->width);
    look.head_at_end = true;
    return line_paint(scene->context, path_of_segment(ends), &scene->placement, &look);
}

static tempera_status draw_arrows(const picture *scene)
{
    ball_layer layer = {.draw = draw_arrow,
                        .time = option_time(scene->context, &picture_arrows_key, USUAL_ARROW_TIME)};
    if (layer.time == 0)
        return item_status(scene->context);
    item_context map = key_map(scene->context, &picture_arrows_key);
    layer.width = key_number(&map, &arrow_width_key);
    layer.color = key_color_or(&map, &arrow_color_key, drawing_ink(scene->context));
    return draw_layer(scene, layer);
}

static tempera_status draw_obstacles(const picture *scene)
{
    for (uint32_t i = 0; i < scene->plan->obstacles.count; i++) {
        item_context source = item_context_of(scene->context, scene->plan->obstacles.items[i]);
        item_style style = member_style(scene, &source);
        tempera_shape shape = member_shape_now(&source);
        TRY(item_status(&source));
        if (style.opacity > 0)
            TRY(shape_paint(&source, &shape, &scene->placement, &style));
    }
    return TEMPERA_OK;
}

static tempera_status draw_joints(const picture *scene, bool pins)
{
    for (uint32_t i = 0; i < scene->plan->joints.count; i++) {
        item_context source = item_context_of(scene->context, scene->plan->joints.items[i]);
        item_style style = member_style(scene, &source);
        if (style.opacity > 0)
            TRY(joint_draw(&source, &style, &scene->placement, pins));
    }
    return TEMPERA_OK;
}

/// The line lies outside the walls, so that balls are seen to touch it.
static tempera_status draw_walls(const picture *scene)
{
    if (!scene->plan->def.has_walls || scene->style.stroke_source != STYLE_GIVEN)
        return TEMPERA_OK;
    line_look look =
        line_look_plain(style_stroke(&scene->style, 0), drawing_line_width(&scene->style));
    path_builder *outline = drawing_outline(scene->context);
    TRY(item_status(scene->context));
    path_rect(outline, box2_widen(scene->plan->def.walls, look.pen.width / 2), 0);
    TRY(path_status(outline));
    return line_paint(scene->context, path_of(outline), &scene->placement, &look);
}

tempera_status picture_draw(item_context *context)
{
    picture scene = {.context = context, .plan = item_data(context->item)};
    scene.now = item_snapshot(context);
    scene.placement = item_placement(context);
    scene.style = item_style_of(context);
    TRY(item_status(context));
    TRY(choose_looks(&scene));
    TRY(draw_trails(&scene));
    TRY(draw_obstacles(&scene));
    TRY(draw_walls(&scene));
    TRY(draw_joints(&scene, false));
    TRY(draw_layer(&scene, (ball_layer){.draw = draw_ball}));
    TRY(draw_joints(&scene, true));
    TRY(dynamics_draw(context, scene.plan, scene.now, &scene.placement));
    return draw_arrows(&scene);
}
