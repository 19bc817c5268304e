#include "scenes/items/solids/keeping.h"

#include "scenes/items/world/looks.h"
#include "scenes/load/loading.h"

enum {
    MAX_CLAIMED_FACES = 2000000,
    MIN_CLAIM = 16, ///< A mesh takes as much memory as this many faces, however few it has.
};

tempera_status mesh_claim_faces(item_context *context, const key_spec *key, size_t count)
{
    static const char counter[] = "claimed faces";
    void **shared = load_shared(context, counter, counter);
    if (!shared)
        return item_status(context);
    if (!*shared)
        *shared = ARENA_NEW(load_arena(context), size_t, 1);
    size_t *claimed = *shared;
    TRY(status_of_memory(claimed));
    *claimed += count > MIN_CLAIM ? count : MIN_CLAIM;
    if (*claimed <= MAX_CLAIMED_FACES)
        return TEMPERA_OK;
    key_error(context, key, "the scene's surfaces and prisms pass the limit of 2,000,000 faces");
    return report_hint(item_report(context), "draw fewer or coarser ones");
}

poly_mesh *mesh_for_scene(item_context *context)
{
    poly_mesh *mesh = ARENA_NEW(load_arena(context), poly_mesh, 1);
    tempera_status status = mesh ? load_on_release(context, release_mesh, mesh) : TEMPERA_NO_MEMORY;
    return item_fail(context, status) == TEMPERA_OK ? mesh : NULL;
}

poly_mesh *mesh_for_frame(item_context *context)
{
    poly_mesh *mesh = draw_list_take_mesh(item_draw_list(context));
    if (mesh)
        mesh->team = item_team(context);
    return item_fail(context, status_of_memory(mesh)) == TEMPERA_OK ? mesh : NULL;
}

tempera_status mesh_explain(item_context *context, const key_spec *key, tempera_status status)
{
    if (status != TEMPERA_BAD_INPUT)
        return status;
    key_error(context, key, "a concave face has too many corners, or crosses itself too often");
    return report_hint(item_report(context), "split it into several");
}
