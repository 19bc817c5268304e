// Marks the faces that sorting by depth alone may put in the wrong order, without comparing
// neighbours in a mesh.
#pragma once
#include "base/cancel.h"
#include "renderer/visibility/faces/face_set.h"

/// Working memory; zeroed at first.
typedef struct {
    key_sorter by_instance;
    ARRAY(uint32_t) faces;
} suspect_scratch;

/// Sets FACE_SUSPECT on every face of an indexed set that overlaps one sorted after it, both on
/// screen and in its range of depths; and on a few others. Sets FACE_STACKED and FACE_COVERED
/// likewise.
tempera_status mark_suspects(face_set *set, suspect_scratch *scratch, cancel_poll cancel);

void suspect_scratch_free(suspect_scratch *scratch);
