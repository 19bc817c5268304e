#include "scenes/solids/keeping.h"

#include "scenes/load/loading.h"

enum {
    MOST_CLAIMED_FACES = 2000000,
    LEAST_CLAIM = 16, ///< A solid takes as much memory as this many faces, however few it has.
};

tempera_status solid_claim_faces(item_context *context, const key_spec *key, size_t count)
{
    static const char counter[] = "claimed faces";
    void **shared = load_shared(context, counter, counter);
    if (!shared)
        return item_status(context);
    if (!*shared)
        *shared = ARENA_NEW(load_arena(context), size_t, 1);
    size_t *claimed = *shared;
    TRY(status_of_memory(claimed));
    *claimed += count > LEAST_CLAIM ? count : LEAST_CLAIM;
    if (*claimed <= MOST_CLAIMED_FACES)
        return TEMPERA_OK;
    key_fault(context, key, "the scene's surfaces and prisms pass the limit of 2,000,000 faces");
    return report_mend(item_report(context), "draw fewer or coarser ones");
}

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
