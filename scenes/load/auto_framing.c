// Finds where each camera that has no place of its own must stand, and where each floor must lie,
// by recording the world in many frames. A film of ordinary length is measured in full. Of a longer
// one, costly items are measured in a sample of the frames, and cheap ones in as many more as a
// budget allows.
#include "scenes/load/load.h"

#include "base/random.h"
#include "renderer/visibility/label_fit.h"
#include "scenes/eval/drawing.h"
#include "scenes/eval/keys.h"
#include "scenes/eval/viewpoint.h"
#include "scenes/model/scene_keys.h"

enum {
    ORDINARY_FRAMES = 3600, ///< Two minutes at 30 a second.
    SAMPLED_FRAMES = 900,
    BRIEF_SPAN_FRAMES = 300, ///< At most so many more, for the items that the samples would miss.

    // Work is counted in points.
    COSTLY_POINTS = 256,
    ITEM_WORK = 30,
    FRAME_WORK = 200,
    CHEAP_WORK_BUDGET = 12000000, ///< About a tenth of a second.
};

/// What has been learned of an item.
typedef enum {
    ITEM_IS_COSTLY = 1,
    ITEM_HAS_LABELS = 2,
    STAGE_HAS_FLOOR = 4,
} item_trait;

typedef enum {
    FIND_FRAMING,
    FIND_GROUND,
    FIT_LABELS,
} measuring_goal;

typedef struct {
    frame_state *frame;
    scene_view *view;
    int32_t first;
    uint32_t count;  ///< Of its frames.
    bool *is_chosen; ///< Of each, for the pass in hand.
    uint8_t *traits; ///< Of each of the scene's items.
    bool is_aimed, has_labels;
    uint64_t cheap_points, item_visits;
    measuring_goal goal;
    bool skips_costly;
    ground_level under;
    framing measured;
    label_fit labels;
} framer;

static tempera_status measure_item(item_context *context, void *data)
{
    framer *job = data;
    const item *subject = context->item;
    job->item_visits++;
    if (subject->children.count)
        return subject->kind->draw(context);
    uint8_t *traits = &job->traits[subject->index];
    if ((job->skips_costly && *traits & ITEM_IS_COSTLY) ||
        (job->goal == FIT_LABELS && !(*traits & ITEM_HAS_LABELS)) ||
        (job->goal == FIND_GROUND && subject->kind->needs_ground))
        return TEMPERA_OK;
    const draw_list *world = item_draw_list(context);
    size_t points = world->point_count, billboards = world->billboards.count;
    // A floor must touch what stands on it, so only a costly item is taken by its bounds then.
    bool is_bounded =
        subject->kind->bounds && (job->goal != FIND_GROUND || *traits & ITEM_IS_COSTLY);
    TRY(is_bounded ? subject->kind->bounds(context) : subject->kind->draw(context));
    bool has_labels = label_fit_is_needed(world, billboards);
    billboards = world->billboards.count - billboards;
    points = world->point_count - points + ITEM_WORK * billboards;
    *traits |=
        (points > COSTLY_POINTS && (is_bounded || !subject->kind->bounds) ? ITEM_IS_COSTLY : 0) |
        (has_labels ? ITEM_HAS_LABELS : 0);
    job->has_labels |= has_labels;
    job->cheap_points += *traits & ITEM_IS_COSTLY ? 0 : points;
    return TEMPERA_OK;
}

static tempera_status measure_frame(framer *job, int32_t number)
{
    frame_begin(job->frame, number, NULL);
    item_context stage = frame_context(job->frame, job->view->stage);
    const world_view *placed = item_world_view(&stage);
    if (!placed)
        return item_status(&stage);
    world_view unplaced = *placed;
    unplaced.placement = TRANSFORM2_IDENTITY;
    const draw_list *world = record_world(&stage, &unplaced);
    if (world && job->goal == FIT_LABELS)
        label_fit_add(&job->labels, world);
    else if (world && job->goal == FIND_GROUND)
        ground_add(&job->under, world);
    else if (world)
        framing_add(&job->measured, world, job->is_aimed);
    return item_status(&stage);
}

/// In order, since simulations step forward. An error is left for whoever draws that frame, so that
/// the frames before it can be had.
static tempera_status run_pass(framer *job, bool skips_costly)
{
    job->skips_costly = skips_costly;
    for (uint32_t i = 0; i < job->count; i++)
        if (job->is_chosen[i] && measure_frame(job, job->first + (int32_t)i) == TEMPERA_NO_MEMORY)
            return TEMPERA_NO_MEMORY;
    return TEMPERA_OK;
}

/// The first, the last, and one at random from each of so many equal stretches (stratified
/// sampling), which cannot fall in step with a motion that repeats.
static void choose_frames(framer *job, uint64_t wanted)
{
    random_stream random = {wanted};
    for (uint32_t i = 0; i < job->count; i++)
        job->is_chosen[i] = wanted >= job->count || i == 0 || i == job->count - 1;
    for (uint64_t i = 0; wanted < job->count && i < wanted; i++) {
        uint64_t start = i * job->count / wanted, end = (i + 1) * job->count / wanted;
        job->is_chosen[start + random_below(&random, (uint32_t)(end - start))] = true;
    }
}

/// Adds the first, middle and last frames of each item that lasts for only a few samples.
static void choose_brief_spans(framer *job)
{
    const item_array *items = &job->frame->scene->items;
    double brief = 8.0 * job->count / SAMPLED_FRAMES;
    for (size_t i = 0, added = 0; i < items->count && added < BRIEF_SPAN_FRAMES; i++) {
        const item *subject = items->items[i];
        const span *time = subject->span;
        if (subject->view != job->view || !subject->is_in_world ||
            time->end_frame - time->first_frame > brief)
            continue;
        for (int half = 0; half <= 2; half++) {
            double frame =
                maths_mix(ceil(time->first_frame), ceil(time->end_frame) - 1, half / 2.0);
            bool *is_chosen =
                &job->is_chosen[(uint32_t)maths_clamp(frame - job->first, 0, job->count - 1)];
            added += !*is_chosen;
            *is_chosen = true;
        }
    }
}

static void choose_main_frames(framer *job)
{
    choose_frames(job, job->count > ORDINARY_FRAMES ? SAMPLED_FRAMES : job->count);
    if (job->count > ORDINARY_FRAMES)
        choose_brief_spans(job);
}

static tempera_status measure_world(framer *job, measuring_goal goal)
{
    job->goal = goal;
    job->cheap_points = job->item_visits = 0;
    choose_main_frames(job);
    TRY(run_pass(job, false));
    if (job->count <= ORDINARY_FRAMES || !job->cheap_points)
        return TEMPERA_OK;
    uint64_t work = (job->cheap_points + ITEM_WORK * job->item_visits) / SAMPLED_FRAMES;
    uint64_t affordable = CHEAP_WORK_BUDGET / (FRAME_WORK + work);
    if (affordable <= SAMPLED_FRAMES)
        return TEMPERA_OK;
    choose_frames(job, affordable);
    return run_pass(job, true);
}

static tempera_status find_framing(framer *job)
{
    job->view->framing = CAMERA_DEFAULT_FRAMING;
    tempera_status status = measure_world(job, FIND_FRAMING);
    framing_result found = framing_finish(&job->measured);
    job->view->framing = found.camera;
    if (status != TEMPERA_OK || !job->has_labels)
        return status;
    label_fit_begin(&job->labels, job->view->size);
    TRY(measure_world(job, FIT_LABELS));
    job->view->framing = label_fit_finish(&job->labels, &found, !job->is_aimed);
    return TEMPERA_OK;
}

/// The camera comes first, since it settles how finely curved things are made. The floor's
/// edges, or else the shadows on it, are then brought into the picture too.
static tempera_status measure_view(framer *job, bool needs_framing)
{
    if (needs_framing)
        TRY(find_framing(job));
    if (!job->view->has_floor)
        return TEMPERA_OK;
    uint32_t count = job->count;
    job->count = job->view->world_varies ? count : 1;
    job->under = job->view->ground;
    TRY(measure_world(job, FIND_GROUND));
    job->view->ground = job->under;
    job->count = count;
    return needs_framing ? find_framing(job) : TEMPERA_OK;
}

static tempera_status auto_frame_view(frame_state *frame, scene_view *view, uint8_t *traits)
{
    frame_begin(frame, 0, NULL);
    item_context stage = frame_context(frame, view->stage);
    bool needs_framing = view->world.count && stage_needs_framing(&stage);
    view->has_floor = traits[view->stage->index] & STAGE_HAS_FLOOR;
    if (!needs_framing && !view->has_floor)
        return TEMPERA_OK;
    item_context camera_keys = key_map(&stage, &scene_camera_key);
    view->ground = ground_begin(key_varies(&camera_keys, &camera_up_key)
                                    ? (vec3){0}
                                    : key_vec3(&camera_keys, &camera_up_key));
    const span *time = view->stage->span;
    double last_frame = frame->scene->frame_count - 1;
    int32_t first = (int32_t)maths_clamp(ceil(time->first_frame), 0, last_frame);
    int32_t last = (int32_t)maths_clamp(ceil(time->end_frame) - 1, first, last_frame);
    if (!view->world_varies && !key_varies(&stage, &scene_camera_key))
        last = first;
    framer job = {frame, view, first, (uint32_t)(last - first + 1),
                  .is_aimed = stage_is_aimed(&stage)};
    job.traits = traits;
    job.is_chosen = calloc(job.count, sizeof *job.is_chosen);
    TRY(status_of_memory(job.is_chosen));
    frame->measured = view;
    frame->measurer = (item_measurer){measure_item, &job};
    tempera_status status = measure_view(&job, needs_framing);
    frame->measurer = (item_measurer){0};
    free(job.is_chosen);
    return status;
}

tempera_status auto_frame_views(tempera_scene *scene)
{
    for (scene_view *view = scene->root; view; view = view->next)
        view->framing = CAMERA_DEFAULT_FRAMING;
    frame_state frame = {.scene = scene};
    uint8_t *traits = calloc(scene->items.count + 1, sizeof *traits);
    tempera_status status = status_of_memory(traits);
    for (size_t i = 0; traits && i < scene->items.count; i++)
        if (scene->items.items[i]->kind->needs_ground)
            traits[scene->items.items[i]->view->stage->index] |= STAGE_HAS_FLOOR;
    for (scene_view *view = scene->root; view && status == TEMPERA_OK; view = view->next)
        status = auto_frame_view(&frame, view, traits);
    free(traits);
    frame_free(&frame);
    return status;
}
