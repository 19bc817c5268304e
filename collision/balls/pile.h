// The forces between balls in lasting contact, by sequential impulses (Catto, 2005): each contact
// in turn takes the push that stops it from closing, until none needs more.
#pragma once
#include "collision/balls/cells.h"

/// The first body stands for every barrier, and has no inverse mass.
enum {
    PILE_GROUND
};

typedef struct {
    vec2 velocity;
    vec2 shift; ///< The move that takes it out of its overlaps.
    double inverse_mass;
    bool is_touched, is_restless;
} pile_body;

typedef struct {
    uint32_t body, other_body;
    vec2 normal;          ///< Toward `body`.
    double least_rate;    ///< At which they may part; negative while a gap remains to close.
    double mass;          ///< The impulse that changes that rate by one.
    double impulse;       ///< A first guess, and then the answer.
    double depth;         ///< Of the overlap to undo; negative for a gap.
    uint32_t other;       ///< For the caller.
    double change, trend; ///< Of the impulse: in the last pass, and over several.
} pile_contact;

typedef struct {
    ARRAY(pile_body) bodies;
    ARRAY(pile_contact) contacts;
    ARRAY(uint32_t) islands; ///< By body: its parent in a union-find.
} pile;

void pile_free(pile *heap);

/// Sets velocities and impulses. It may stop once no rate is wrong by more than `tolerance`.
void pile_solve(pile *heap, double tolerance);

/// Sets the shifts. They change no velocity, so parting adds no speed.
void pile_part(pile *heap);

/// Fills `islands`, which has room, joining the bodies that touch other than through the ground.
void pile_join_islands(pile *heap);
