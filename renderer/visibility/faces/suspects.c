// Within a cell of the grid, an instance's faces fall into layers with clear depth between them.
// The number of a layer's faces over a point changes only at its silhouette (as in Appel's
// quantitative invisibility, 1967). So if one point of the cell is covered at most once, and no
// face on the silhouette overlaps another, nothing in the layer overlaps.
#include "renderer/visibility/faces/suspects.h"

#include "base/status.h"
#include "renderer/visibility/faces/relation.h"

enum {
    /// A layer with more faces on its silhouette is not worth the proof.
    MAX_SILHOUETTE_FACES = 48
};

/// Faces of one cell, farthest first.
typedef struct {
    const uint32_t *faces;
    size_t count;
} face_run;

/// Pairs of silhouette faces are tried from the earlier one.
static bool silhouette_overlaps(const face_set *set, face_run layer, size_t own)
{
    uint32_t face = layer.faces[own];
    const extent *extents = set->extents.items, box = extents[face];
    for (size_t i = 0; i < layer.count; i++) {
        uint32_t other = layer.faces[i];
        if (extents_meet(&box, &extents[other]) &&
            (i > own || !set->faces.items[other].on_silhouette) && faces_overlap(set, face, other))
            return true;
    }
    return false;
}

static bool may_overlap(const face_set *set, face_run layer, const extent *probe)
{
    size_t silhouette[MAX_SILHOUETTE_FACES], silhouette_count = 0, covers = 0;
    for (size_t i = 0; i < layer.count; i++) {
        const screen_face *face = &set->faces.items[layer.faces[i]];
        if (face->on_silhouette && silhouette_count == MAX_SILHOUETTE_FACES)
            return true;
        if (face->on_silhouette)
            silhouette[silhouette_count++] = i;
        if (extents_meet(probe, &set->extents.items[layer.faces[i]]))
            covers += face_holds(set, face, (vec2){probe->left, probe->bottom});
    }
    for (size_t i = 0; i < silhouette_count && covers < 2; i++)
        if (silhouette_overlaps(set, layer, silhouette[i]))
            return true;
    return covers > 1;
}

/// Returns whether nothing in it overlaps.
static bool check_layer(face_set *set, face_run layer, const extent *probe)
{
    if (layer.count < 2 || !may_overlap(set, layer, probe))
        return true;
    for (size_t i = 0; i + 1 < layer.count; i++)
        set->faces.items[layer.faces[i]].doubts |= FACE_SUSPECT;
    return false;
}

/// Splits one instance's faces into layers. Returns how many of the last faces make up the nearest
/// layer, or zero if that overlaps itself.
static size_t check_instance(face_set *set, face_run run, const extent *probe)
{
    size_t first = 0;
    float near = set->extents.items[run.faces[0]].near;
    for (size_t i = 1; i < run.count; i++) {
        const extent *box = &set->extents.items[run.faces[i]];
        if (box->far < near) {
            check_layer(set, (face_run){run.faces + first, i - first}, probe);
            first = i;
        }
        near = box->near < near ? box->near : near;
    }
    face_run nearest = {run.faces + first, run.count - first};
    return check_layer(set, nearest, probe) ? nearest.count : 0;
}

/// Marks the faces whose depths reach those of a later face of another instance. Returns whether
/// the cell holds more than one instance.
static bool check_between_instances(face_set *set, face_run cell)
{
    uint32_t next = cell.faces[cell.count - 1], nearest_other = NO_FACE;
    for (size_t i = cell.count - 1; i--;) {
        uint32_t face = cell.faces[i];
        if (set->faces.items[face].item != set->faces.items[next].item)
            nearest_other = next;
        if (nearest_other != NO_FACE &&
            set->extents.items[nearest_other].far >= set->extents.items[face].near)
            set->faces.items[face].doubts |= FACE_SUSPECT;
        next = face;
    }
    return nearest_other != NO_FACE;
}

/// Lists the cell's faces instance by instance. NULL if memory ran out.
static const uint32_t *group_by_instance(const face_set *set, face_run cell,
                                         suspect_scratch *scratch)
{
    if (!ARRAY_RESIZE(&scratch->by_instance.entries, cell.count) ||
        !ARRAY_RESERVE(&scratch->faces, cell.count))
        return NULL;
    for (size_t i = 0; i < cell.count; i++)
        scratch->by_instance.entries.items[i] =
            (keyed_index){set->faces.items[cell.faces[i]].item, cell.faces[i]};
    if (!key_sort(&scratch->by_instance, 32))
        return NULL;
    uint32_t *faces = scratch->faces.items;
    for (size_t i = 0; i < cell.count; i++)
        faces[i] = scratch->by_instance.entries.items[i].index;
    return faces;
}

static bool check_cell(face_set *set, face_run cell, const extent *probe, suspect_scratch *scratch)
{
    bool is_mixed = check_between_instances(set, cell);
    size_t covered = cell.count - (is_mixed ? 0 : check_instance(set, cell, probe));
    for (size_t i = 0; covered && i < cell.count; i++)
        set->faces.items[cell.faces[i]].doubts |= FACE_STACKED | (i < covered ? FACE_COVERED : 0);
    if (!is_mixed)
        return true;
    const uint32_t *faces = group_by_instance(set, cell, scratch);
    if (!faces)
        return false;
    const keyed_index *entries = scratch->by_instance.entries.items;
    for (size_t first = 0, end = 0; first < cell.count; first = end) {
        while (end < cell.count && entries[end].key == entries[first].key)
            end++;
        check_instance(set, (face_run){faces + first, end - first}, probe);
    }
    return true;
}

tempera_status mark_suspects(face_set *set, suspect_scratch *scratch, cancel_poll cancel)
{
    const screen_grid *grid = &set->grid;
    const double *xs = grid->columns.walls.items, *ys = grid->rows.walls.items;
    for (uint32_t row = 0; row < grid->rows.count; row++) {
        TRY(cancel_check(cancel));
        for (uint32_t column = 0; column < grid->columns.count; column++) {
            const uint32_t *start = grid->starts.items + screen_grid_cell(grid, column, row);
            if (start[1] - start[0] < 2)
                continue;
            // Off centre, where edges seldom pass.
            vec2 point = {maths_mix(xs[column], xs[column + 1], 0.473),
                          maths_mix(ys[row], ys[row + 1], 0.519)};
            extent probe = extent_around(point, point, 0);
            if (!check_cell(set, (face_run){grid->members.items + start[0], start[1] - start[0]},
                            &probe, scratch))
                return TEMPERA_NO_MEMORY;
        }
    }
    return TEMPERA_OK;
}

void suspect_scratch_free(suspect_scratch *scratch)
{
    key_sorter_free(&scratch->by_instance);
    ARRAY_FREE(&scratch->faces);
}
