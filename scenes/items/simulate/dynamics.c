// What a simulation's `show` draws: contacts, forces, impulses and centres of mass.
#include "scenes/items/simulate/picture.h"

#include "scenes/items/common/drawing.h"
#include "scenes/items/common/pen_keys.h"

// In pixels.
#define CONTACT_RADIUS 3.5
#define CENTER_RADIUS 6
#define WEIGHT_LENGTH 28 ///< Of a force that holds up a body of the mean mass.
#define LONGEST_ARROW 140
#define SHORTEST_ARROW 4
#define ARROW_WIDTH 2.5

/// An impulse is as long as the way that it sends a body of the mean mass in so many seconds.
#define IMPULSE_TIME 0.15

static const tempera_color FORCE_COLOR = 0xFFE5484D, IMPULSE_COLOR = 0xFFF08A24;
static const tempera_color DARK = 0xFF1F2430, LIGHT = 0xFFFFFFFF;

typedef struct {
    item_context *context;
    const transform2 *placement;
    double mean_mass;
} canvas;

static tempera_status draw_disc(const canvas *on, vec2 at, double radius, tempera_color color)
{
    return paint_add_circle(item_display_list(on->context), transform2_point(on->placement, at),
                            radius * transform2_magnification(on->placement), color);
}

/// It is edged with the background, so that it shows on any fill.
static tempera_status draw_arrow(const canvas *on, vec2 from, vec2 reach, tempera_color color)
{
    double length = vec2_length(reach);
    if (!(length >= SHORTEST_ARROW))
        return TEMPERA_OK;
    const vec2 ends[] = {from, vec2_step(from, reach, maths_min(LONGEST_ARROW / length, 1))};
    const vec2 shaft[] = {from, vec2_step(ends[1], reach, -SHORTEST_ARROW / length)};
    line_look casing = line_look_plain(
        color_fade(item_background(on->context), color_alpha(color) / 320.0), 2 * ARROW_WIDTH);
    TRY(line_paint(on->context, path_of_segment(shaft), on->placement, &casing));
    line_look look = line_look_plain(color, ARROW_WIDTH);
    look.head_at_end = true;
    return line_paint(on->context, path_of_segment(ends), on->placement, &look);
}

/// The engineers' sign: a disc in dark and light quarters, which turns with the body.
static tempera_status draw_center(const canvas *on, const ball_state *state)
{
    TRY(draw_disc(on, state->at, CENTER_RADIUS, DARK));
    path_builder *quarters = drawing_outline(on->context);
    TRY(item_status(on->context));
    for (int i = 0; i < 2; i++) {
        path_move(quarters, state->at);
        path_arc(quarters, state->at, CENTER_RADIUS - 1.25, state->angle + 180 * i, 90);
        path_close(quarters);
    }
    TRY(path_status(quarters));
    return paint_add_fill(item_display_list(on->context), path_of(quarters), on->placement, false,
                          LIGHT);
}

static tempera_status draw_forces(const canvas *on, const plan *subject, const snapshot *now)
{
    // Arrows are scaled by the mean weight. With no gravity, a typical 1,000 px/s^2 stands in.
    double pull = vec2_length(subject->def.gravity),
           weight = on->mean_mass * (pull > 0 ? pull : 1000);
    for (const body_contact *each = now->contacts; each < now->contacts + now->contact_count;
         each++) {
        // A contact has two opposite forces. Draw the one that acts against gravity.
        double sign = vec2_dot(each->force, subject->def.gravity) > 0 ? -1 : 1;
        TRY(draw_arrow(on, each->point, vec2_scale(each->force, sign * WEIGHT_LENGTH / weight),
                       FORCE_COLOR));
    }
    return TEMPERA_OK;
}

static tempera_status draw_impulse(const canvas *on, const tempera_impact *impact, double age)
{
    tempera_color color = color_fade(IMPULSE_COLOR, maths_min(2 * (1 - age / PLAYBACK_RECENT), 1));
    vec2 reach = vec2_scale(impact->normal, impact->impulse / on->mean_mass * IMPULSE_TIME);
    if (impact->other_kind == TEMPERA_IMPACT_BODY)
        TRY(draw_arrow(on, impact->point, reach, color));
    return draw_arrow(on, impact->point, vec2_scale(reach, -1), color);
}

tempera_status dynamics_draw(item_context *context, const plan *subject, const snapshot *now,
                             const transform2 *placement)
{
    canvas on = {context, placement, 0};
    for (uint32_t i = 0; i < subject->count && subject->shown; i++)
        on.mean_mass += subject->starts[i].mass / subject->count;
    for (uint32_t i = 0; i < subject->count && subject->shown & SHOWS_CENTERS; i++)
        TRY(draw_center(&on, &now->balls[i]));
    if (subject->shown & SHOWS_FORCES)
        TRY(draw_forces(&on, subject, now));
    for (size_t i = 0; i < now->recent_count; i++)
        TRY(draw_impulse(&on, &now->recent[i], now->time - now->recent[i].time));
    for (size_t i = 0; i < now->contact_count && subject->shown & SHOWS_CONTACTS; i++) {
        TRY(draw_disc(&on, now->contacts[i].point, CONTACT_RADIUS + 1.25, DARK));
        TRY(draw_disc(&on, now->contacts[i].point, CONTACT_RADIUS - 0.25, LIGHT));
    }
    return TEMPERA_OK;
}
