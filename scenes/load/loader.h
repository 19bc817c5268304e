// What is known while a scene loads.
#pragma once
#include "scenes/eval/frame.h"

enum {
    LOADER_MAX_MEMORY = 640 << 20,
    LOADER_DEEPEST_FILES = 16, ///< Includes within includes, and likewise views within views.
};

/// A var, a data file or the counter of a `repeat`.
typedef struct variable variable;
typedef struct site site;

typedef struct name_scope {
    const struct name_scope *outer;
    name_map variables;
} name_scope;

typedef struct defaults_layer {
    const struct defaults_layer *outer;
    const node *by_kind;
} defaults_layer;

/// An id that is looked up once all the items are there.
typedef struct {
    const char *id;
    const char *key; ///< For `id.key` in an expression, with `reference`.
    const scene_view *view;
    source_place place;
    item_reference *reference;
    const item **listed; ///< Otherwise, its slot in a list of ids.
} forward_reference;

/// How far some items reach, in seconds into the scene.
typedef struct {
    double pose; ///< The last keyframe or move. The frame at this time is part of the scene.
    double end;  ///< The last end of a span. The frame at this time is not.
} reach;

/// What the expressions compiled since these were last cleared depend on.
typedef struct {
    bool time;         ///< Something that changes from frame to frame.
    bool markup;       ///< A var's string that reads otherwise in a text: see values_var_string.
    bool new_variable; ///< A var that was compiled on the way, into the same memory.
    const char *path_origin; ///< The file that holds the first string var; "" for `--set`.
} findings;

/// A key that names a different file from frame to frame; see load_visit_files.
typedef struct file_sequence {
    const struct file_sequence *next;
    const item *holder;
    const key_spec *key;
    tempera_status (*visit)(item_context *context, const char *path, void *data);
    void *data;
} file_sequence;

typedef struct loader {
    tempera_scene *scene;
    const tempera_scene_def *def;
    tempera_report *report;
    arena pool;               ///< For what is not needed once the scene has loaded.
    frame_state frame;        ///< In which constants are worked out.
    expression_memo folded;   ///< Results in the scene's pool.
    uint64_t variable_serial; ///< Counts the vars, to give each a signature.
    uint32_t error_count;
    bool gave_up;    ///< A limit was passed, so the search for more errors is over.
    bool lost_items; ///< Some were too wrong to be made, so an unknown id means little.

    name_map inputs, documents, shared, fallbacks;
    name_map key_lists;   ///< What kind_keys gives, by kind.
    name_map written_ids; ///< Each `id` in the files, up to its first field.
    ARRAY(forward_reference) forward_references;
    const file_sequence *sequences;
    span *first_span, *last_span;
    scene_view *last_view;
    reach reached;
    findings found;
    uint32_t variable_depth, view_depth;
    uint32_t change_count; ///< Grows with each thing loaded that changes with time.
} loader;

/// What a trial parse has come across, when a var may hold an expression or plain text.
typedef struct {
    bool unknown_name;
    bool scene_function; ///< Such as `overlap`, whose arguments may be ids and not names.
} trial;

/// Where in the scene something is written: the scope in which it is compiled.
struct site {
    loader *work;
    const expression_compiler *names_hooks; ///< Their host is a site.
    scene_view *view;
    const name_scope *names;
    const defaults_layer *defaults;
    const span *span;
    const item *parent, *owner;
    const key_spec *const *siblings; ///< The keys of the map that is being compiled, or NULL.
    const char *const *locals;
    bool is_in_world;
    bool is_constant;
    bool allows_gaps;       ///< See KEY_GAPS.
    const node *markup;     ///< The text or formula that is being compiled, if any.
    bool names_times;       ///< `id.start` and `id.end` are constant times, from the span's start.
    const double *last_end; ///< What `after` means, in seconds into the scene; or NULL.
    trial *trial; ///< If not NULL, names are only looked for, and nothing is compiled for them.
};

static inline arena *site_pool(const site *here)
{
    return &here->work->scene->pool;
}

/// Counts an error in the input, and returns TEMPERA_OK if the search for more can go on.
static inline tempera_status loader_go_on(loader *work, tempera_status status)
{
    if (status != TEMPERA_BAD_INPUT)
        return status;
    work->error_count++;
    return work->gave_up || report_is_full(work->report) ? status : TEMPERA_OK;
}

/// TEMPERA_BAD_INPUT if there have been errors since the count was taken.
static inline tempera_status loader_status_since(const loader *work, uint32_t error_count)
{
    return work->error_count > error_count ? TEMPERA_BAD_INPUT : TEMPERA_OK;
}

/// A context with no failure in it yet, for reading an item's constant keys.
static inline item_context loader_context(loader *work, const item *subject)
{
    frame_begin(&work->frame, 0, work->report);
    return frame_context(&work->frame, subject);
}

/// What the names in a scene's expressions mean; for site.names_hooks.
extern const expression_compiler names_hooks;

/// A span within `outer`, which is NULL for the scene's own. `start` is seconds into the scene.
/// NULL if memory ran out.
span *timeline_add_span(loader *work, const span *outer, double start, double duration);

/// The seconds that a scene's or view's own `frames` or `duration` gives; 0 if it has neither.
double timeline_stated_length(item_context *stage);

/// Whether a lone name stands for a value there. Constants such as `gold` count only if asked for.
bool names_has_value(const site *here, const char *text, bool with_constants);
