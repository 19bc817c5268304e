#include "renderer/visibility/faces/relation.h"

/// Pixels by which faces may overlap and still only touch.
static const double TOUCH = 1e-8;

/// In square pixels: a point this far outside an edge, times its length, is on it.
static const double ON_EDGE = 1e-9;

bool face_holds(const face_set *set, const screen_face *face, vec2 point)
{
    vec2 from = screen_xy(face_vertex(set, face, face->corner_count - 1u));
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec2 to = screen_xy(face_vertex(set, face, i));
        if (vec2_cross(vec2_sub(to, from), vec2_sub(point, from)) < -ON_EDGE)
            return false;
        from = to;
    }
    return true;
}

/// The separating axis test: whether all of `other` lies beyond some edge of `face`.
static bool has_separating_edge(const face_set *set, const screen_face *face,
                                const screen_face *other)
{
    vec2 from = screen_xy(face_vertex(set, face, face->corner_count - 1u));
    for (uint32_t i = 0; i < face->corner_count; i++) {
        vec2 to = screen_xy(face_vertex(set, face, i)), along = vec2_sub(to, from);
        double length = fabs(along.x) + fabs(along.y);
        bool separates = length > TOUCH;
        for (uint32_t j = 0; separates && j < other->corner_count; j++)
            separates = vec2_cross(along, vec2_sub(screen_xy(face_vertex(set, other, j)), from)) <=
                        TOUCH * length;
        if (separates)
            return true;
        from = to;
    }
    return false;
}

bool faces_overlap(const face_set *set, uint32_t a, uint32_t b)
{
    const screen_face *first = &set->faces.items[a], *second = &set->faces.items[b];
    return !has_separating_edge(set, first, second) && !has_separating_edge(set, second, first);
}

double faces_slack(face_set *set, uint32_t face, uint32_t cutter)
{
    const face_plane *a = face_plane_of(set, face), *b = face_plane_of(set, cutter);
    return FACE_SAME_PLANE * maths_min(a->size, b->size) + a->slack + b->slack;
}

/// RELATION_APART stands for lying in the plane.
static face_relation side_of_plane(height_range heights, double slack)
{
    if (heights.low < -slack)
        return heights.high > slack ? RELATION_CROSSING : RELATION_BEHIND;
    return heights.high > slack ? RELATION_BEFORE : RELATION_APART;
}

/// Of the corners of `face`, above the plane of `other`.
static height_range heights_above(face_set *set, uint32_t face, uint32_t other)
{
    convex shape;
    face_polygon(set, face, &shape);
    return convex_heights(&shape, &face_plane_of(set, other)->equation);
}

static face_relation reversed(face_relation relation)
{
    if (relation == RELATION_BEHIND)
        return RELATION_BEFORE;
    return relation == RELATION_BEFORE ? RELATION_BEHIND : relation;
}

/// Keeps the part of `shape` that `face` overlaps on screen.
static void clip_to_face(const face_set *set, const screen_face *face, convex *shape)
{
    plane walls[CONVEX_MAX_CORNERS];
    size_t count = 0;
    for (uint32_t i = 0, last = face->corner_count - 1u; i < face->corner_count; last = i++) {
        vec2 from = screen_xy(face_vertex(set, face, last)),
             to = screen_xy(face_vertex(set, face, i));
        if (fabs(to.x - from.x) + fabs(to.y - from.y) > TOUCH)
            walls[count++] = projection_wall(&set->proj, from, to);
    }
    convex_clip_all(shape, walls, count, EDGE_CUT);
}

double faces_shared_area(const face_set *set, uint32_t a, uint32_t b)
{
    convex shape;
    face_polygon(set, a, &shape);
    clip_to_face(set, &set->faces.items[b], &shape);
    double twice = 0;
    for (uint32_t i = 0, last = shape.count - 1; i < shape.count; last = i++)
        twice += vec2_cross(screen_xy(projection_to_screen(&set->proj, shape.corners[last])),
                            screen_xy(projection_to_screen(&set->proj, shape.corners[i])));
    return twice / 2;
}

/// The larger face's plane is the more exact, so it is asked first and last.
static face_relation relate_to_larger(face_set *set, uint32_t small, uint32_t large)
{
    double slack = faces_slack(set, small, large);
    const plane *sheet = &face_plane_of(set, large)->equation;
    convex shape;
    face_polygon(set, small, &shape);
    face_relation relation = side_of_plane(convex_heights(&shape, sheet), slack);
    if (relation == RELATION_CROSSING) {
        face_relation converse = side_of_plane(heights_above(set, large, small), slack);
        if (converse == RELATION_BEHIND || converse == RELATION_BEFORE)
            return reversed(converse);
        clip_to_face(set, &set->faces.items[large], &shape);
        if (!shape.count)
            return RELATION_APART;
        relation = side_of_plane(convex_heights(&shape, sheet), slack);
    }
    uint32_t first = set->faces.items[small].source, second = set->faces.items[large].source;
    if (relation != RELATION_APART || first == second)
        return relation;
    return first < second ? RELATION_BEHIND : RELATION_BEFORE;
}

static bool is_smaller(face_set *set, uint32_t a, uint32_t b)
{
    double first = face_plane_of(set, a)->size, second = face_plane_of(set, b)->size;
    return first < second || (first == second && a < b);
}

face_relation faces_relate(face_set *set, uint32_t a, uint32_t b)
{
    return is_smaller(set, a, b) ? relate_to_larger(set, a, b)
                                 : reversed(relate_to_larger(set, b, a));
}

bool face_is_behind_plane(face_set *set, uint32_t face, uint32_t other)
{
    return heights_above(set, face, other).high < -faces_slack(set, face, other);
}

bool face_falls_behind(face_set *set, uint32_t face, uint32_t other)
{
    double slack = faces_slack(set, face, other);
    return side_of_plane(heights_above(set, face, other), slack) == RELATION_BEHIND;
}

bool face_lies_under(face_set *set, uint32_t face, uint32_t cover)
{
    const screen_face *under = &set->faces.items[face];
    for (uint32_t i = 0; i < under->corner_count; i++)
        if (!face_holds(set, &set->faces.items[cover], screen_xy(face_vertex(set, under, i))))
            return false;
    return face_is_behind_plane(set, face, cover);
}

bool faces_share_plane(face_set *set, uint32_t a, uint32_t b)
{
    uint32_t small = is_smaller(set, a, b) ? a : b, large = small == a ? b : a;
    return side_of_plane(heights_above(set, small, large), faces_slack(set, a, b)) ==
           RELATION_APART;
}
