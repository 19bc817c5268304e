// One picture's lines and outlines, and the parts of them that show.
#pragma once
#include "renderer/draw/material.h"
#include "renderer/path/path.h"
#include "renderer/visibility/lines/billboard_set.h"
#include "renderer/visibility/lines/strand_order.h"

typedef struct {
    tempera_color color;
    stroke_pen pen;
    hidden_line_mode hidden;
    bool outline; ///< Neighbouring faces may each bring the same edge.
} line_ink;

/// It carries on from the segment before it if it has the same ink and starts at that one's vertex.
typedef struct {
    uint32_t from, to; ///< Screen vertices of the face set.
    uint32_t owners[2];
    uint32_t ink;
    bool yields; ///< It may stray a little beneath a surface that it is meant to lie on.
} line_segment;

typedef struct {
    vec3 neck, tip; ///< Screen vertices. The line ends at the neck, inside the head.
    double length;
    uint32_t ink;

    // Set by line_set_find_parts.
    bool has_shaft;                    ///< Its line shows at the neck, and gives it its colour.
    tempera_color tint;                ///< If not: what lies before it, blended.
    uint32_t first_piece, piece_count; ///< Of `head_pieces`.
} line_head;

/// A length of a segment that is all hidden, or all seen through the same glass.
typedef struct {
    vec3 from, to;
    float from_edge[2], to_edge[2]; ///< The direction of an edge behind which it goes, or zero.
    float distance;                 ///< Along its line, for dashes.
    uint32_t ink;
    tempera_color color; ///< Zero if it has been dropped.
    bool hidden, joined;
} line_part;

/// Parts that follow on and look alike, and so make one stroke.
typedef struct {
    const line_part *first, *last;
    const line_head *heads[2]; ///< At its start and its end, or NULL.
    bool is_only_head;         ///< The head of a hidden shaft. Its one part has no length.
} line_run;

typedef ARRAY(line_run) line_runs;

/// A zeroed set is empty.
typedef struct {
    ARRAY(line_ink) inks;
    ARRAY(line_segment) segments;
    ARRAY(line_head) heads; ///< In the order of their inks.
    polygon_pool head_corners;
    polygon_list head_pieces; ///< The parts of heads that show.
    ARRAY(line_part) parts;
    line_runs hidden_runs, runs;
    strand_order order; ///< Its lines are `runs`, and its dots the billboard set's.

    // Working memory.
    key_sorter sorter;
    crossing_finder finder;
    ARRAY(line_part) piece;
    ARRAY(vec2) points;
    path_builder run, batch, tips, arrowheads;
} line_set;

void line_set_begin(line_set *lines);
void line_set_free(line_set *lines);

/// Removes hidden lines: makes the parts, and the runs. These two give false if memory ran out.
bool line_set_find_parts(line_set *lines, occlusion_query *query);

/// For line_set_find_parts: gives the head its tint and its pieces.
bool line_head_trace(line_set *lines, occlusion_query *query, line_head *head);

/// Orders the runs and the dots by depth where they cross. `magnification` is the view's.
bool line_set_order(line_set *lines, const billboard_set *billboards, const projection *proj,
                    double magnification);

/// Hidden runs first; then the others in their order, with the dots that lie beneath any of them.
tempera_status line_set_paint(line_set *lines, billboard_set *billboards,
                              const transform2 *placement, display_list *list);

/// Pixels by which a line that `yields` may sink beneath a surface.
static inline double line_ink_depth_bias(const line_ink *ink)
{
    return maths_clamp(ink->pen.width / 2, 1, 2);
}

static inline double line_part_length(const line_part *part)
{
    return vec2_distance(screen_xy(part->to), screen_xy(part->from));
}
