// Any text as an algorithm. What is accepted must undo itself, and mean the same when written out.
#include <string.h>
#include <tempera/scenes.h>

#include "fuzz/fuzz.h"

static void check_round_trip(tempera_cube *cube, const tempera_cube_def *def)
{
    tempera_cube *solved;
    char *plain = strdup(tempera_cube_last_moves(cube));
    if (tempera_cube_create(def, &solved, NULL) == TEMPERA_OK && plain)
        fuzz_require(tempera_cube_undo(cube, plain, NULL) != TEMPERA_BAD_INPUT &&
                     strcmp(tempera_cube_facelets(cube), tempera_cube_facelets(solved)) == 0);
    tempera_cube_destroy(solved);
    free(plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const tempera_cube_def def = {sizeof def, .layers = 1 + (int32_t)(size % 7)};
    tempera_report *report = fuzz_begin();
    char *text = strndup((const char *)bytes, size);
    tempera_cube *cube;
    tempera_status status = tempera_cube_create(&def, &cube, report);
    if (status == TEMPERA_OK)
        status = tempera_cube_turn(cube, text, report);
    if (status == TEMPERA_OK)
        check_round_trip(cube, &def);
    tempera_cube_destroy(cube);
    free(text);
    return fuzz_end(status, report);
}
