// One line of the input of `tempera collide`.
#pragma once
#include <jansson.h>
#include <tempera/collision.h>

#include "base/report.h"

typedef struct {
    json_t *document;
    const json_t *id; ///< NULL if it has none.
    tempera_shape shapes[2];
    tempera_vec2 *points[2]; ///< What the polygons borrow.
    double masses[2];        ///< Zero if not given.
    bool sweeps;
    double interval, elasticity;
} question;

/// Call question_free afterward, whatever the result.
tempera_status question_read(const source_text *line, question *out, tempera_report *report);
void question_free(question *asked);
