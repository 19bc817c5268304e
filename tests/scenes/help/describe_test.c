#include <tempera/scenes.h>

#include "scenes/help/catalogue.h"
#include "scenes/items/families.h"
#include "tests/support/support.h"

Test(describe, the_reference_in_the_manual_is_current)
{
    char *text;
    cr_assert_eq(tempera_scene_reference(&text), TEMPERA_OK);
    cr_assert(strcmp(text, read_bytes(project_path("docs/reference.md"), NULL)) == 0,
              "run: build/tempera help --reference >docs/reference.md");
    free(text);
}

Test(describe, help_on_each_kind_names_its_keys)
{
    const item_kind *kind;
    for (scene_list list = 0; list < LIST_COUNT; list++)
        for (size_t i = 0; (kind = catalogue_kind_at(scene_families, list, i)); i++) {
            char *text;
            cr_assert_eq(tempera_scene_help(kind->name, &text, NULL), TEMPERA_OK);
            for (const key_spec *const *key = kind->keys; key && *key; key++)
                ASSERT_HOLDS(text, (*key)->name);
            ASSERT_LACKS(text, "(null)");
            free(text);
        }
}

Test(describe, help_has_general_topics_and_refuses_others)
{
    const char *const cases[][2] = {
        {NULL, "circle"},     {"scene", "camera.fov"},  {"camera", "default 30"},
        {"light", "ambient"}, {"item", "stroke_width"}, {"functions", "mix(a, b, fraction)"},
        {"scatter", "seed"},
    };
    char *text;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_eq(tempera_scene_help(cases[i][0], &text, NULL), TEMPERA_OK);
        ASSERT_HOLDS(text, cases[i][1]);
        free(text);
    }
    cr_assert_eq(tempera_scene_help("nothing", &text, NULL), TEMPERA_BAD_INPUT);
    cr_assert_null(text);
}
