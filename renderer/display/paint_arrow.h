// Adding an arrow to a display list, so that no part of a translucent one shows through another.
#pragma once
#include "renderer/display/display_list.h"
#include "renderer/path/arrow.h"

/// Working memory. Zeroed, it is ready.
typedef struct {
    path_builder shaft, heads;
} arrow_parts;

typedef struct {
    const stroke_pen *pen;
    double head_length; ///< Zero for one that suits the pen.
    bool head_at_start, head_at_end;
    bool may_group; ///< Whether the list can hold a group, as a billboard's cannot.
} arrow_look;

/// Bad input, with no message, means that the list's groups nest too deep.
tempera_status paint_add_arrow(display_list *list, path_view centerline,
                               const transform2 *placement, const arrow_look *look,
                               const paint_source *source, arrow_parts *parts);

void arrow_parts_free(arrow_parts *parts);
