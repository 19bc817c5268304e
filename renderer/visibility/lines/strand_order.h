// The order in which to paint lines and dots so that the nearer is on top at each crossing. Lines
// stay whole where some order of whole lines will do, and are cut where none will, as in a chain.
#pragma once
#include "renderer/visibility/lines/crossings.h"

/// Here and below, a cell is about a pixel of a strand. All the strands' cells share one numbering.
typedef struct {
    uint32_t first_cell, first_atom;
    uint32_t blocked; ///< Its atoms that still wait.
} strand_state;

/// A length of a strand between two ends of crossings, which is never cut.
typedef struct {
    uint32_t first_cell, strand;
    uint32_t waits;      ///< The constraints that hold it back.
    uint32_t first_link; ///< To those that wait for it, counted from 1; or zero.
    bool painted;
} strand_atom;

/// A crossing, as ranges of atoms.
typedef struct {
    uint32_t ends[4]; ///< The start and end of the one beneath, then of the one on top.
    uint32_t waits;   ///< The atoms beneath that are still to paint.
} strand_constraint;

typedef struct {
    uint32_t constraint, next;
} strand_link;

/// A zeroed order is empty.
typedef struct {
    ARRAY(float) lengths;       ///< The input: of each line, in pixels.
    ARRAY(strand_range) pieces; ///< The result. An end that is not a cut is infinite.

    double cells_per_pixel;
    ARRAY(strand_state) strands;
    ARRAY(strand_atom) atoms;
    ARRAY(strand_constraint) constraints;
    ARRAY(strand_link) links;
    ARRAY(uint32_t) free_lines, free_atoms; ///< Stacks of those that wait for nothing.
    key_sorter sorter;
} strand_order;

/// Dots are the strands after the lines, farthest first, and keep that order. The pieces cover all
/// of the lines, but leave out the dots that can come after them all. False if memory ran out.
bool strand_order_find(strand_order *order, uint32_t dot_count, const crossing *crossings,
                       size_t crossing_count);

void strand_order_free(strand_order *order);
