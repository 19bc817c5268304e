// One item at one moment. A context is a small value that costs little to make, for any item at
// any point in the frame; what is asked of it is worked out on demand, and circles are errors.
#pragma once
#include "base/color.h"
#include "base/status.h"
#include "base/transform.h"
#include "renderer/draw/ground.h"
#include "scenes/eval/cache.h"
#include "scenes/model/kind.h"
#include "scenes/model/theme.h"

/// The numbers behind the names in expressions, counted from the start of the item's span.
typedef enum {
    SLOT_TIME,
    SLOT_FRAME,
    SLOT_PROGRESS,
    SLOT_LOCAL,
    SLOT_COUNT = SLOT_LOCAL + 4,
} item_slot;

_Static_assert((int)SLOT_COUNT <= (int)EXPRESSION_MAX_SLOTS,
               "expressions track each slot by a bit");

struct item_context {
    struct frame_state *frame;
    const item *item;
    const struct setting_map *keys;
    double slots[SLOT_COUNT];
    bool is_inside; ///< Places are asked for in the space of its items, as by a group's vars.
};

/// The first failure of this frame, or of this `load`.
tempera_status item_status(const item_context *context);

/// Makes a failure stick. Returns item_status.
tempera_status item_fail(item_context *context, tempera_status status);
tempera_report *item_report(const item_context *context);

/// Memory that lasts for the frame.
arena *item_scratch(const item_context *context);

/// Zeroed, from item_scratch. If memory ran out it is NULL, and the failure sticks.
void *item_take(item_context *context, size_t count, size_t size);

/// Seconds since its span began.
static inline double item_time(const item_context *context)
{
    return context->slots[SLOT_TIME];
}

/// Sets the name `locals[index]` of the keys that are read next.
static inline void item_set_local(item_context *context, uint32_t index, double number)
{
    context->slots[SLOT_LOCAL + index] = number;
}

// What never changes.

const item_kind *item_kind_of(const item *subject);
const void *item_data(const item *subject);
source_place item_place(const item *subject);

/// NULL if it has none.
const char *item_id(const item *subject);

/// The item under whose KEY_ITEMS it was written, or NULL.
const item *item_owner(const item *subject);
bool item_is_in_world(const item *subject);

/// The items of a `group` or `repeat`; none for other kinds.
item_list item_children(const item *subject);

/// `width` and `height`: the size of the scene or view that holds it, in its own pixels.
vec2 item_view_size(const item_context *context);

/// The TeX definitions of the scene or view that holds it, or NULL.
const char *item_macros(const item_context *context);

// Other items.

item_context item_context_of(const item_context *any, const item *subject);

/// Whether this frame is within its span and those around it.
bool item_exists(const item_context *context);

/// By id, in this view and then those around it. An unknown one gives NULL and a sticking error.
const item *item_find(item_context *context, const char *id, source_place place);

/// The same, but `picture` is the scene or view itself.
const item *item_find_or_picture(item_context *context, const char *id, source_place place);

/// The first item of a kind in this view or else the scene, or NULL.
const item *item_first_of_kind(const item_context *context, const item_kind *kind);

/// Runs its `shape` hook, guarding against circles. A kind with none is an error at `asked_at`.
tempera_status item_shape(item_context *context, source_place asked_at, tempera_shape *out);

/// What its stepper gave for this frame; NULL on failure.
const void *item_snapshot(item_context *context);

// Placement and style.

/// From an overlay item's own coordinates to the picture's pixels, through its own placement keys,
/// its groups and views, and the scale of the render. For a world item, item_view_placement.
transform2 item_placement(item_context *context);

/// item_placement without the item's own `at`, `angle` and `scale`.
transform2 item_parent_placement(item_context *context);

/// From the pixels of the scene or view that holds it to the picture's.
transform2 item_view_placement(item_context *context);

/// From a world item's own coordinates to the world's.
transform3 item_world_placement(item_context *context);

typedef enum {
    STYLE_ABSENT,
    STYLE_INHERITED,
    STYLE_GIVEN,      ///< On the item or in `defaults`.
    STYLE_OVERRIDDEN, ///< By item_override_fill.
} style_source;

typedef struct item_gradient item_gradient;

typedef struct {
    tempera_color fill, stroke; ///< Before opacity. For a gradient, its mean, made opaque.
    const item_gradient *fill_gradient, *stroke_gradient; ///< NULL for a plain colour.
    style_source fill_source, stroke_source, stroke_width_source;
    double stroke_width; ///< 1 if absent.
    /// With its groups' and all fades; 0 if it is not visible. In the overlay it is 1, since an
    /// item is faded after it has been drawn.
    double opacity;
    const scene_theme *theme;
} item_style;

item_style item_style_of(item_context *context);

/// The colour to paint, with opacity applied; `fallback` serves if there is none.
static inline tempera_color style_fill(const item_style *style, tempera_color fallback)
{
    return color_fade(style->fill_source ? style->fill : fallback, style->opacity);
}

static inline tempera_color style_stroke(const item_style *style, tempera_color fallback)
{
    return color_fade(style->stroke_source ? style->stroke : fallback, style->opacity);
}

const scene_theme *item_theme(const item_context *context);

/// How much of it has been written on by `enter`, `exit` or its group: 1 for all. Only kinds with
/// an `outline`, or with `trim` in the world, need heed it.
double item_written(const item_context *context);

/// For `prepare`: replaces the item's fill in this frame.
void item_override_fill(item_context *context, tempera_color fill);

/// The opaque colour behind it in this frame, white if transparent, for choosing legible defaults.
tempera_color item_background(item_context *context);

// Where to draw.

display_list *item_display_list(const item_context *context);

/// The threads that may help to build a large mesh.
thread_team item_team(const item_context *context);

/// paint_begin_group there, with an error at the item if groups nest too deeply.
tempera_status item_begin_group(item_context *context, const paint_clip *clip, double opacity);

/// That error, for the status of any other painting that may begin a group.
tempera_status item_explain_nesting(item_context *context, tempera_status status);

/// For a world kind's `draw` and `bounds`.
draw_list *item_draw_list(const item_context *context);

/// For a kind that `needs_ground`: where the rest of its world lies.
const ground_level *item_ground(const item_context *context);

/// The camera of its scene or view in this frame; NULL on failure.
const camera *item_camera(item_context *context);

/// The same with the light, the sort and the placement; NULL on failure.
const world_view *item_world_view(item_context *context);

/// Records a world item, or a group of them, alone and without its colours, which are then free to
/// depend on its silhouette. It guards against circles. NULL on failure; the list serves until the
/// next call.
const draw_list *item_record_alone(item_context *context);

// Memory for hooks.

/// This item's `size` bytes for this frame, zeroed at first; NULL on failure.
void *item_memory(item_context *context, size_t size);

/// Something that a thread keeps from frame to frame, such as a path to build in.
typedef struct {
    size_t size;
    void (*release)(void *tool); ///< Frees its parts.
} workspace_tool;

/// This thread's instance of `tool`, zeroed at first; NULL on failure. Reading a key may draw other
/// items for their silhouettes, and those get another instance.
void *item_tool(item_context *context, const workspace_tool *tool);

/// Geometry from this thread's cache, which lasts for the frame; NULL on failure.
const void *item_cached(item_context *context, cache_key key, const void *recipe);
