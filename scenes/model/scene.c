#include "scenes/model/scene.h"

#include <string.h>

const item *view_item_named(const scene_view *view, const char *id, size_t size)
{
    const item *found = NULL;
    for (; view && !found; view = view->outer)
        found = name_map_find(&view->ids, id, size);
    return found;
}

const item *view_target_named(const scene_view *view, const char *id)
{
    const item *found = view_item_named(view, id, strlen(id));
    return !found && strcmp(id, "picture") == 0 ? view->stage : found;
}

tempera_status report_unknown_id(const scene_view *view, const char *id, source_place place,
                                 tempera_report *report)
{
    report_error(report, place, "no item has the id '%.*s'", quoted_size(id, strlen(id)), id);
    suggestion search = suggestion_for(id, strlen(id));
    for (; view; view = view->outer)
        name_map_offer(&view->ids, &search);
    if (!suggestion_report(&search, report))
        report_hint(report, "give the item that is meant this 'id'");
    return TEMPERA_BAD_INPUT;
}

const item *scene_item_named(const tempera_scene *scene, const char *id)
{
    return view_item_named(scene->root, id, strlen(id));
}

const node *scene_written(const tempera_scene *scene)
{
    return scene->root->stage->keys.written;
}

void tempera_scene_destroy(tempera_scene *scene)
{
    if (!scene)
        return;
    for (const scene_release *cleanup = scene->releases; cleanup; cleanup = cleanup->next)
        cleanup->release(cleanup->thing);
    ARRAY_FREE(&scene->items);
    ARRAY_FREE(&scene->prepared);
    ARRAY_FREE(&scene->traced);
    ARRAY_FREE(&scene->stepped);
    arena_free(&scene->pool);
    free(scene);
}

int32_t tempera_scene_width(const tempera_scene *scene)
{
    return scene->width;
}

int32_t tempera_scene_height(const tempera_scene *scene)
{
    return scene->height;
}

double tempera_scene_fps(const tempera_scene *scene)
{
    return scene->fps;
}

int32_t tempera_scene_frame_count(const tempera_scene *scene)
{
    return scene->frame_count;
}

const char *tempera_scene_title(const tempera_scene *scene)
{
    return scene->title;
}
