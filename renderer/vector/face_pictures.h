// Faces whose colour varies have no exact form in SVG or PDF, so they are written as pictures.
//
// A run of faces is sorted into a few strata, keeping the order of every two faces that overlap.
// Each stratum is all flat faces, which stay paths; or all opaque shaded ones, which become one
// picture clipped to their outline; or all translucent shaded ones, which become one with alpha.
#pragma once
#include "base/arena.h"
#include "renderer/path/polygon_clip.h"
#include "renderer/raster/rasterizer.h"
#include "renderer/vector/box_grid.h"

enum {
    STRATUM_FLAT,
    STRATUM_OPAQUE,
    STRATUM_TRANSLUCENT,
    STRATUM_KINDS, ///< A stratum's kind is its number modulo this.
    /// The last stratum takes all that is left, of any kind, so the file stays in proportion.
    LAST_STRATUM = 8 * STRATUM_KINDS - 1,
};

/// A zeroed set is empty.
typedef struct {
    display_list sorted;   ///< Borrows all but its faces from the list that they came from.
    ARRAY(uint8_t) strata; ///< Of each of those faces.
    ARRAY(paint_face) faces;

    // Working memory.
    ARRAY(uint8_t) unsorted;
    ARRAY(polygon_range) shapes;
    polygon_pool pool;
    polygon_list unused_parts;
    box_grid grid;
    display_list enlarged;
    rasterizer *painter;
    arena kept; ///< A device knows each bitmap by its address, so none is used twice.
    ARRAY(uint8_t) pixels;
} face_pictures;

static inline bool stratum_is_picture(unsigned stratum)
{
    return stratum % STRATUM_KINDS != STRATUM_FLAT;
}

static inline bool stratum_is_opaque(unsigned stratum)
{
    return stratum % STRATUM_KINDS == STRATUM_OPAQUE;
}

/// Empties a grid and fits it to a run's faces. False if memory ran out.
bool face_grid_begin(box_grid *grid, const display_list *list, paint_run run);

/// Fills `sorted` and `strata` with the run's faces.
tempera_status face_pictures_sort(face_pictures *set, const display_list *list, paint_run run);

/// Paints a stratum that has faces in the picture. *out, whose pixels last until the next call,
/// covers *bounds.
tempera_status face_pictures_paint(face_pictures *set, unsigned stratum, paint_source *out,
                                   box2 *bounds);

void face_pictures_free(face_pictures *set);
