#include "collision/balls/pile.h"

#include "base/union_find.h"

enum {
    MAX_SOLVING_PASSES = 24,
    PARTING_PASSES = 3,
};

void pile_free(pile *heap)
{
    ARRAY_FREE(&heap->bodies);
    ARRAY_FREE(&heap->contacts);
    ARRAY_FREE(&heap->islands);
}

static inline void push_apart(pile_body *bodies, const pile_contact *contact, double impulse)
{
    pile_body *body = &bodies[contact->body], *other = &bodies[contact->other_body];
    body->velocity = vec2_step(body->velocity, contact->normal, impulse * body->inverse_mass);
    other->velocity = vec2_step(other->velocity, contact->normal, -impulse * other->inverse_mass);
}

/// Returns the sum of the squared errors that it found, weighted by mass; zero if none of them
/// passed the tolerance.
static double solve_each(pile *heap, double tolerance)
{
    pile_body *bodies = heap->bodies.items;
    double error = 0, worst = 0;
    for (size_t i = 0; i < heap->contacts.count; i++) {
        pile_contact *contact = &heap->contacts.items[i];
        vec2 velocity =
            vec2_sub(bodies[contact->body].velocity, bodies[contact->other_body].velocity);
        double wanted = (contact->least_rate - vec2_dot(velocity, contact->normal)) * contact->mass;
        contact->change = maths_max(wanted, -contact->impulse); // A contact never pulls.
        push_apart(bodies, contact, contact->change);
        contact->impulse += contact->change;
        double rate = fabs(contact->change) / contact->mass;
        error += rate * fabs(contact->change);
        worst = maths_max(worst, rate);
    }
    return worst > tolerance ? error : 0;
}

/// Carries on in the direction of the earlier passes, as conjugate gradients do (Silcowitz-Hansen,
/// Niebe and Erleben, "A nonsmooth nonlinear conjugate gradient method", 2010). Without this, the
/// weight of a deep pile reaches the floor too slowly, and the pile rings like a spring.
static void extrapolate(pile *heap, double momentum)
{
    for (size_t i = 0; i < heap->contacts.count; i++) {
        pile_contact *contact = &heap->contacts.items[i];
        double step = maths_max(momentum * contact->trend, -contact->impulse);
        push_apart(heap->bodies.items, contact, step);
        contact->impulse += step;
        contact->trend = step + contact->change;
    }
}

void pile_solve(pile *heap, double tolerance)
{
    for (size_t i = 0; i < heap->contacts.count; i++)
        push_apart(heap->bodies.items, &heap->contacts.items[i], heap->contacts.items[i].impulse);
    double error = solve_each(heap, tolerance), earlier_error = 0;
    for (int pass = 1; pass < MAX_SOLVING_PASSES && error > 0; pass++) {
        extrapolate(heap, error < earlier_error ? error / earlier_error : 0);
        earlier_error = error;
        error = solve_each(heap, tolerance);
    }
}

static void part_contact(pile_body *bodies, const pile_contact *contact)
{
    pile_body *body = &bodies[contact->body], *other = &bodies[contact->other_body];
    double depth = contact->depth - vec2_dot(vec2_sub(body->shift, other->shift), contact->normal);
    double push = maths_max(depth, 0) * contact->mass;
    body->shift = vec2_step(body->shift, contact->normal, push * body->inverse_mass);
    other->shift = vec2_step(other->shift, contact->normal, -push * other->inverse_mass);
}

void pile_part(pile *heap)
{
    for (int pass = 0; pass < PARTING_PASSES; pass++)
        for (size_t i = 0; i < heap->contacts.count; i++)
            part_contact(heap->bodies.items, &heap->contacts.items[i]);
}

void pile_join_islands(pile *heap)
{
    union_find_reset(heap->islands.items, heap->bodies.count);
    for (size_t i = 0; i < heap->contacts.count; i++) {
        const pile_contact *contact = &heap->contacts.items[i];
        if (contact->other_body != PILE_GROUND)
            union_find_join(heap->islands.items, contact->body, contact->other_body);
    }
}
