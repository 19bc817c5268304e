// Which of two faces hides the other.
#pragma once
#include "renderer/order/faces/face_set.h"

typedef enum {
    RELATION_APART, ///< Either order gives the same picture.
    RELATION_BEHIND,
    RELATION_BEFORE,
    RELATION_CROSSING,
} face_relation;

/// Whether they share some area on screen. Faces that only touch do not.
bool faces_overlap(const face_set *set, uint32_t a, uint32_t b);

/// Where `a` lies, as against `b`, for faces that overlap. In one plane, the later is before.
face_relation faces_relate(face_set *set, uint32_t a, uint32_t b);

/// The heights above the plane of `cutter` within which `face` counts as lying in it.
double faces_slack(face_set *set, uint32_t face, uint32_t cutter);

bool faces_share_plane(face_set *set, uint32_t a, uint32_t b);
