// The order in which to paint a set of faces.
#pragma once
#include "base/cancel.h"
#include "renderer/visibility/faces/suspects.h"

enum {
    ORDER_MAX_CUTS = 1000000 ///< In one picture.
};

/// A face that waits while those behind it are placed.
typedef struct {
    uint32_t face;
    uint32_t first_wanted;
} open_face;

/// A zeroed order is empty.
typedef struct {
    ARRAY(uint32_t) faces; ///< The result: faces and pieces, farthest first.

    ARRAY(open_face) open;      ///< Each lies behind the one before it.
    ARRAY(uint32_t) wanted;     ///< Faces to place before the open ones.
    ARRAY(uint32_t) candidates; ///< Faces and pieces still to compare with the last open one.
    ARRAY(uint32_t) cursors;    ///< For each cell, where its unplaced faces begin.
    suspect_scratch scratch;
} face_order;

/// By `far` alone.
tempera_status order_by_depth(face_order *order, face_set *set);

/// How hard exact order tries before it gives up.
typedef enum {
    ORDER_NOT_AT_ALL, ///< It only sorts and indexes the faces, for hiding lines.
    ORDER_IF_EASY,    ///< For no longer than a depth test might take in its place.
    ORDER_IF_QUICK,   ///< For about a second.
    ORDER_OR_REFUSE,  ///< For no longer than a user should wait for a refusal.
    ORDER_TO_THE_LIMITS,
} order_effort;

/// So that the picture shows what rays would meet. It may cut faces, and gives TEMPERA_BAD_INPUT if
/// it gives up. Unless the sort `shows_work`, faces that overlap nothing come first, and some
/// pieces that cannot be seen are left out.
tempera_status order_exactly(face_order *order, face_set *set, order_effort effort, bool shows_work,
                             cancel_poll cancel);

void face_order_free(face_order *order);
