// Times 1,000 boxes that fall into a pile, in Tempera and in Chipmunk, from the same start. Prints
// a Markdown table.
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <tempera/collision.h>

#include "base/array.h"
#include "base/random.h"
#include "base/vector.h"
#include "bench/support/chipmunk_peer.h"
#include "bench/support/measure.h"

enum {
    COLUMNS = 40,
    BOXES = 1000,
    FPS = 60,
    FRAMES = 5 * FPS,
    RUNS = 3,
    FRAMES_BETWEEN_LOOKS = 10, ///< At the overlaps, which is not timed.
};

static const double side = 20, pitch = 30, gravity = 500, friction = 0.5;
static const tempera_bounds room = {{0, -1000}, {1230, 900}};

typedef struct {
    double seconds; ///< Of CPU.
    double deepest; ///< Overlap of two boxes, at any time.
    double last;    ///< The same, at the end.
} outcome;

static void place_boxes(tempera_shape boxes[BOXES])
{
    random_stream random = {1};
    for (int i = 0; i < BOXES; i++) {
        int row = i / COLUMNS;
        boxes[i] = (tempera_shape){
            sizeof *boxes, TEMPERA_SHAPE_RECT,
            .at = {pitch * (i % COLUMNS + 0.75 + row % 2 * 0.5), room.high.y - pitch * (row + 2)},
            .size = {side, side}, .angle = random_between(&random, 0, 90)};
    }
}

static bool note_depth(void *deepest, size_t a, size_t b, const tempera_contact *contact)
{
    (void)a;
    (void)b;
    *(double *)deepest = maths_max(*(double *)deepest, contact->depth);
    return true;
}

/// Both engines are judged by the same exact test.
static void look_at_overlaps(const tempera_shape boxes[BOXES], int frame, outcome *result)
{
    if (frame % FRAMES_BETWEEN_LOOKS)
        return;
    result->last = 0;
    require(tempera_find_overlaps(boxes, BOXES, note_depth, &result->last) == TEMPERA_OK,
            "out of memory");
    result->deepest = maths_max(result->deepest, result->last);
}

/// Both engines are built outside the timing, and have every box read in every frame.
static outcome run_tempera(tempera_shape boxes[BOXES])
{
    static tempera_body_def bodies[BOXES];
    for (int i = 0; i < BOXES; i++)
        bodies[i] = (tempera_body_def){.struct_size = sizeof *bodies, .shape = &boxes[i]};
    tempera_simulation_def def = {
        sizeof def, bodies, BOXES, .walls = &room, .gravity = {0, gravity}, .friction = friction};
    tempera_simulation *run;
    require(tempera_simulation_create(&def, &run, NULL) == TEMPERA_OK, "the simulation failed");
    outcome result = {0};
    for (int frame = 1; frame <= FRAMES; frame++) {
        double began = cpu_seconds();
        require(tempera_simulation_advance(run, (double)frame / FPS, NULL, NULL, NULL) ==
                    TEMPERA_OK,
                "the simulation failed");
        for (size_t i = 0; i < BOXES; i++) {
            tempera_body_state state = {.struct_size = sizeof state};
            require(tempera_simulation_body(run, i, &state) == TEMPERA_OK, "the simulation failed");
            boxes[i].at = state.at;
            boxes[i].angle = state.angle;
        }
        result.seconds += cpu_seconds() - began;
        look_at_overlaps(boxes, frame, &result);
    }
    tempera_simulation_destroy(run);
    return result;
}

/// Chipmunk multiplies the frictions of two shapes.
static cpShape *add_rough(cpSpace *space, cpShape *shape)
{
    cpShapeSetFriction(shape, sqrt(friction));
    return cpSpaceAddShape(space, shape);
}

static void fill_space(cpSpace *space, const tempera_shape boxes[BOXES], cpShape **shapes)
{
    cpSpaceSetGravity(space, cpv(0, gravity));
    cpSpaceSetSleepTimeThreshold(space, 0.5);
    for (int i = 0; i < BOXES; i++) {
        cpBody *body =
            cpSpaceAddBody(space, cpBodyNew(side * side, cpMomentForBox(side * side, side, side)));
        cpBodySetPosition(body, cpv(boxes[i].at.x, boxes[i].at.y));
        cpBodySetAngle(body, maths_radians(boxes[i].angle));
        shapes[i] = add_rough(space, cpBoxShapeNew(body, side, side, 0));
    }
    const cpVect corners[] = {{room.low.x - side, room.low.y},
                              {room.low.x - side, room.high.y + side},
                              {room.high.x + side, room.high.y + side},
                              {room.high.x + side, room.low.y}};
    for (int i = 0; i < 3; i++)
        shapes[BOXES + i] = add_rough(space, cpSegmentShapeNew(cpSpaceGetStaticBody(space),
                                                               corners[i], corners[i + 1], side));
}

/// With its default ten iterations.
static outcome run_chipmunk(tempera_shape boxes[BOXES], int steps_a_frame)
{
    static cpShape *shapes[BOXES + 3];
    cpSpace *space = cpSpaceNew();
    fill_space(space, boxes, shapes);
    outcome result = {0};
    for (int frame = 1; frame <= FRAMES; frame++) {
        double began = cpu_seconds();
        for (int step = 0; step < steps_a_frame; step++)
            cpSpaceStep(space, 1.0 / FPS / steps_a_frame);
        for (int i = 0; i < BOXES; i++) {
            cpVect at = cpBodyGetPosition(cpShapeGetBody(shapes[i]));
            boxes[i].at = (vec2){at.x, at.y};
            boxes[i].angle = maths_degrees(cpBodyGetAngle(cpShapeGetBody(shapes[i])));
        }
        result.seconds += cpu_seconds() - began;
        look_at_overlaps(boxes, frame, &result);
    }
    cpSpaceFree(space);
    for (int i = 0; i < BOXES + 3; i++) {
        cpBody *body = i < BOXES ? cpShapeGetBody(shapes[i]) : NULL;
        cpShapeFree(shapes[i]);
        cpBodyFree(body);
    }
    return result;
}

int main(void)
{
    static const int steps[] = {0, 1, 2, 4, 8}; // Chipmunk's in a frame; 0 stands for Tempera.
    static tempera_shape boxes[BOXES];
    outcome best[COUNT_OF(steps)] = {0};
    let_chipmunk_greet();
    puts("| 1,000 boxes, 5 s | CPU ms | Deepest overlap, px | At the end |\n|---|--:|--:|--:|");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        for (int run = 0; run < RUNS; run++) {
            place_boxes(boxes);
            outcome latest = steps[i] ? run_chipmunk(boxes, steps[i]) : run_tempera(boxes);
            best[i] = run == 0 || latest.seconds < best[i].seconds ? latest : best[i];
        }
        if (steps[i])
            printf("| Chipmunk, %d steps a second |", steps[i] * FPS);
        else
            printf("| Tempera |");
        printf(" %.0f | %.2f | %.2f |\n", best[i].seconds * 1000, best[i].deepest, best[i].last);
    }
    return 0;
}
