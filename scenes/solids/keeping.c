#include "scenes/solids/keeping.h"

#include "scenes/load/loading.h"

static void release_solid(void *body)
{
    solid_free(body);
}

solid *solid_for_scene(item_context *context)
{
    solid *body = ARENA_NEW(load_arena(context), solid, 1);
    tempera_status status =
        body ? load_on_release(context, release_solid, body) : TEMPERA_NO_MEMORY;
    return item_fail(context, status) == TEMPERA_OK ? body : NULL;
}

solid *solid_for_frame(item_context *context)
{
    static const workspace_tool tool = {sizeof(solid), release_solid};
    solid *body = item_tool(context, &tool);
    if (item_status(context) != TEMPERA_OK)
        return NULL;
    solid_clear(body);
    return body;
}

tempera_status solid_explain(item_context *context, const key_spec *key, tempera_status status)
{
    if (status != TEMPERA_BAD_INPUT)
        return status;
    key_fault(context, key, "a concave face has too many corners, or crosses itself too often");
    return report_mend(item_report(context), "split it into several");
}
