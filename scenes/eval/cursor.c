// Stepping a scene's simulations from its first frame.
#include "scenes/eval/frame.h"

struct scene_cursor {
    const tempera_scene *scene;
    int32_t next_frame; ///< Zero until the states are made.
    void *states[];     ///< One for each of the scene's stepped items.
};

struct scene_snapshot {
    arena pool;
    const void *parts[];
};

bool scene_is_stateful(const tempera_scene *scene)
{
    return scene->stepped.count > 0;
}

tempera_status scene_cursor_create(const tempera_scene *scene, scene_cursor **out)
{
    *out = calloc(1, sizeof **out + scene->stepped.count * sizeof(void *));
    TRY(status_of_memory(*out));
    (*out)->scene = scene;
    return TEMPERA_OK;
}

static void rewind_cursor(scene_cursor *cursor)
{
    const item_array *stepped = &cursor->scene->stepped;
    for (size_t i = 0; i < stepped->count; i++) {
        if (cursor->states[i])
            stepped->items[i]->kind->stepper->destroy(cursor->states[i]);
        cursor->states[i] = NULL;
    }
    cursor->next_frame = 0;
}

void scene_cursor_destroy(scene_cursor *cursor)
{
    if (cursor)
        rewind_cursor(cursor);
    free(cursor);
}

void scene_snapshot_destroy(scene_snapshot *snapshot)
{
    if (snapshot)
        arena_free(&snapshot->pool);
    free(snapshot);
}

const void *snapshot_part(const scene_snapshot *snapshot, uint32_t step_index)
{
    return snapshot->parts[step_index];
}

/// `snapshot` is NULL for a frame that is passed over.
static tempera_status step(scene_cursor *cursor, scene_snapshot *snapshot, tempera_report *report)
{
    const tempera_scene *scene = cursor->scene;
    for (size_t i = 0; i < scene->stepped.count; i++) {
        const item *subject = scene->stepped.items[i];
        const item_stepper *stepper = subject->kind->stepper;
        if (cursor->next_frame == 0)
            TRY(stepper->create(subject->data, &cursor->states[i], report));
        double frame = maths_min(cursor->next_frame, subject->span->end_frame);
        double time = maths_max(frame - subject->span->first_frame, 0) / scene->fps;
        const void *unused;
        TRY(stepper->advance(cursor->states[i], time, snapshot ? &snapshot->pool : NULL,
                             snapshot ? &snapshot->parts[i] : &unused, report));
    }
    cursor->next_frame++;
    return TEMPERA_OK;
}

tempera_status scene_cursor_advance(scene_cursor *cursor, int32_t frame, cancel_poll cancel,
                                    scene_snapshot **out, tempera_report *report)
{
    *out = NULL;
    if (!scene_is_stateful(cursor->scene))
        return TEMPERA_OK;
    if (frame < cursor->next_frame)
        rewind_cursor(cursor);
    scene_snapshot *made = calloc(1, sizeof *made + cursor->scene->stepped.count * sizeof(void *));
    tempera_status status = status_of_memory(made);
    while (status == TEMPERA_OK && cursor->next_frame <= frame) {
        status = cancel_check(cancel);
        if (status == TEMPERA_OK)
            status = step(cursor, cursor->next_frame == frame ? made : NULL, report);
    }
    if (status == TEMPERA_OK) {
        *out = made;
        return status;
    }
    if (status == TEMPERA_BAD_INPUT)
        report_hint(report, "on the way to frame %d", cursor->next_frame);
    scene_snapshot_destroy(made);
    rewind_cursor(cursor);
    return status;
}
