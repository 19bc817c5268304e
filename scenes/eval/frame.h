// What one thread knows of the frame that it is working on.
#pragma once
#include "scenes/eval/compose.h"
#include "scenes/eval/context.h"
#include "scenes/model/scene.h"

/// The things that are worked out for an item on demand.
typedef enum {
    DEMAND_PLACEMENT = 1 << 0,
    DEMAND_STYLE = 1 << 1,
    DEMAND_SHAPE = 1 << 2,
    DEMAND_VIEW = 1 << 3,
    DEMAND_BACKGROUND = 1 << 4,
    DEMAND_BOUNDS = 1 << 5,
    DEMAND_OUTLINE = 1 << 6,
    DEMAND_LAYOUT = 1 << 7,
    DEMAND_ARRANGEMENT = 1 << 8,
    DEMAND_PAN = 1 << 9,
    DEMAND_CAMERA = 1 << 10,
} demand;

/// A var, or a property of an item, in this frame.
typedef struct remembered_value {
    struct remembered_value *next;
    const key_spec *key;
    value content;
    bool is_known; ///< False while it is being worked out.
} remembered_value;

/// Made for an item only when something is to be remembered of it, and gone with the frame.
typedef struct item_state {
    struct item_state *next;
    uint32_t index;
    uint32_t begun, known; ///< Demands.
    union {
        transform2 overlay;
        transform3 world;
    } placement;
    transform2 layout, pan;
    box2 bounds;
    struct remembered_box *boxes; ///< Of its parts, and as seen from spaces that are turned.
    const path_view *outline;
    item_style style;
    tempera_color fill_override, background;
    bool fill_is_overridden;
    const camera *eye;
    const world_view *view;
    remembered_value *properties;
    void *memory;
} item_state;

typedef struct {
    const workspace_tool *kind;
    uint32_t depth; ///< Of items drawn for the sake of others.
    void *memory;
} held_tool;

/// An overlay item that is being drawn only for its bounds.
typedef struct {
    const item *root;
    transform2 placement; ///< Stands for all that places it from outside, its layout included.
    const char *part;     ///< If not NULL, only the glyphs of this part count.
    box2 extent;          ///< What counts besides its ink.
} measurement;

/// Why and how items are being drawn. Expressions are always evaluated in the plain, zeroed one.
typedef struct {
    measurement *measurement;
    double unwritten; ///< The fraction of the current item that is still to be written on.
    /// If not NULL, a group whose inside stands for the picture, so that what is in it can be
    /// placed before the group's own place is known.
    const item *origin;
} drawing_pass;

/// Records each world item in place of its `draw`, while a camera is being framed.
typedef struct {
    tempera_status (*measure)(item_context *context, void *data);
    void *data;
} item_measurer;

/// A zeroed one, with `scene` set, is ready for frame_begin.
typedef struct frame_state {
    const tempera_scene *scene;
    int32_t number;
    tempera_status status;
    tempera_report *report;
    uint32_t depth; ///< Of the expressions that are waiting.
    arena scratch;
    expression_memo memo;
    ARRAY(item_state *) states;
    item_state *touched;
    ARRAY(remembered_value *) variables;
    ARRAY(held_tool) tools;
    geometry_cache cache;
    /// One for each world of the frame. They stay until the next, as the display list may borrow
    /// from them.
    ARRAY(draw_list *) worlds;
    size_t world_count;

    display_list *list;
    draw_list *world;           ///< The one being recorded into.
    const scene_view *measured; ///< The view that is being framed, if any.
    item_measurer measurer;
    uint32_t silhouette_depth; ///< How many world items are being drawn only for their silhouettes.
    uint32_t side_depth;       ///< How many overlay items are being drawn apart from the picture.
    drawing_pass pass;
    struct loader *loader; ///< Only while items load, when there is no time yet.

    const scene_snapshot *snapshot;
    scene_cursor *own_cursor; ///< For frames that come without a snapshot.
    scene_snapshot *own_snapshot;
} frame_state;

void frame_begin(frame_state *frame, int32_t number, tempera_report *report);
void frame_free(frame_state *frame);

/// The first failure, with the frame's number added to its message.
tempera_status frame_finish(frame_state *frame);

static inline tempera_status frame_fail(frame_state *frame, tempera_status status)
{
    if (frame->status == TEMPERA_OK)
        frame->status = status;
    return frame->status;
}

/// Colours move nothing, so they are not worked out for a framing, a silhouette or bounds. That
/// leaves them free to depend on one.
static inline bool frame_needs_no_colors(const frame_state *frame)
{
    return frame->measured || frame->silhouette_depth > 0 || frame->pass.measurement;
}

/// Counts one more item that waits for another's place. False past the limit, with an error.
bool frame_deepen(frame_state *frame, source_place place);

/// Undoes a frame_deepen that gave true.
void frame_surface(frame_state *frame);

item_context frame_context(frame_state *frame, const item *subject);

/// NULL on failure.
item_state *item_state_of(item_context *context);

/// NULL if it has none yet.
static inline const item_state *item_state_if_any(const frame_state *frame, const item *subject)
{
    return subject->index < frame->states.count ? frame->states.items[subject->index] : NULL;
}

/// Whether to work it out now, and then call demand_end. Not if it is known or the frame has
/// failed; nor if it is already being worked out, which is an error that names it as `what`.
bool demand_begin(item_context *context, item_state *state, demand wanted, const char *what);
void demand_end(item_state *state, demand wanted);

/// Built whole: copying a struct whose field was just set would stall the processor at every key.
static inline expression_context evaluation_allowing_gaps(item_context *context, bool allows_gaps)
{
    frame_state *frame = context->frame;
    return (expression_context){context->slots, &frame->scratch, context,    frame->report,
                                frame->depth,   &frame->memo,    allows_gaps};
}

static inline expression_context evaluation_in(item_context *context)
{
    return evaluation_allowing_gaps(context, false);
}

/// Its own factor of its opacity, without its groups'.
double item_own_opacity(item_context *context);

/// Whether its opacity is applied to all that it paints, and so is not in its style. In the world
/// that would defy the order of depth, and an item with an owner is painted by that owner.
static inline bool item_fades_as_one(const item *subject)
{
    return !subject->is_in_world && !subject->owner;
}

/// The background of the scene or view whose stage this is, as given. If *gradient is not NULL,
/// the colour is only its mean.
tempera_color stage_background(item_context *stage, const item_gradient **gradient);

/// Part `step_index` of a snapshot.
const void *snapshot_part(const scene_snapshot *snapshot, uint32_t step_index);
