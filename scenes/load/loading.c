#include "scenes/load/loading.h"

#include <string.h>

#include "scenes/load/inputs.h"

arena *load_arena(const item_context *context)
{
    return &context->frame->loader->scene->pool;
}

tempera_status load_on_release(item_context *context, void (*release)(void *thing), void *thing)
{
    return item_fail(context, inputs_on_release(context->frame->loader, release, thing));
}

void load_set_length(item_context *context, double seconds)
{
    loader *work = context->frame->loader;
    work->reached.pose = maths_max(work->reached.pose, context->item->span->start + seconds);
    work->change_count++;
}

void load_note_faces(item_context *context, size_t count)
{
    context->frame->loader->scene->loaded_faces += count;
}

const char *load_path(item_context *context, const key_spec *key)
{
    const char *path = key_string(context, key);
    return *path ? path : NULL;
}

tempera_status load_note_input(item_context *context, const char *path)
{
    return item_fail(context, inputs_note(context->frame->loader, path));
}

tempera_status load_file(item_context *context, const key_spec *key, size_t limit, buffer *out)
{
    const char *path = key_string(context, key);
    TRY(item_status(context));
    return item_fail(
        context, inputs_read(context->frame->loader, path, limit, key_place(context, key), out));
}

void **load_shared(item_context *context, const void *owner, const char *name)
{
    loader *work = context->frame->loader;
    size_t size = sizeof owner + strlen(name);
    char *label = item_take(context, size + 1, 1);
    if (!label)
        return NULL;
    memcpy(label, &owner, sizeof owner);
    memcpy(label + sizeof owner, name, strlen(name) + 1);
    void **place = name_map_slot(&work->shared, &work->pool, label, size);
    item_fail(context, status_of_memory(place));
    return place;
}

tempera_status load_visit_files(item_context *context, const key_spec *key, file_visitor *visit,
                                void *data)
{
    loader *work = context->frame->loader;
    file_sequence *added = ARENA_NEW(&work->pool, file_sequence, 1);
    TRY(status_of_memory(added));
    *added = (file_sequence){work->sequences, context->item, key, visit, data};
    work->sequences = added;
    return TEMPERA_OK;
}
