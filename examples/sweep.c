// Finds when a fast ball meets a thin, spinning bar, and how it bounces off.
#include <stdio.h>
#include <tempera/collision.h>

int main(void)
{
    const tempera_shape ball = {.struct_size = sizeof ball,
                                .kind = TEMPERA_SHAPE_CIRCLE,
                                .at = {0, 30},
                                .radius = 5,
                                .velocity = {4000, 0}};
    const tempera_shape bar = {.struct_size = sizeof bar,
                               .kind = TEMPERA_SHAPE_RECT,
                               .at = {300, 0},
                               .size = {1, 200},
                               .spin = 90};
    tempera_collision collision = {.struct_size = sizeof collision};
    tempera_status status = tempera_shapes_sweep(&ball, &bar, 1, &collision);
    if (status != TEMPERA_OK) {
        fprintf(stderr, "%s\n", tempera_status_text(status));
        return 1;
    }
    if (!collision.hit) {
        puts("they miss");
        return 0;
    }
    tempera_vec2 bounce = tempera_collision_bounce(&collision, 0.8);
    printf("they meet after %.6f s at (%.2f, %.2f); the ball leaves at (%.1f, %.1f)\n",
           collision.time, collision.point.x, collision.point.y, bounce.x, bounce.y);
    return 0;
}
