#include <criterion/criterion.h>

#include "tests/support/scenes.h"

Test(document, json_is_read_as_json)
{
    LOAD_SCENE("{\"overlay\"\n:[\t{\"text\": {\"id\":\"a\", \"size\": 2E1, \"bold\":true,\n"
               "\"text\": \"\\ud835\\udc65\\tb \\\"\\/\x7F\"}}], \"world\": [], \"vars\": {}}");
    cr_assert_str_eq(scene_text("a", 0), "\U0001D465\tb \"/\x7F");
}

Test(document, errors_in_json_have_their_place, .init = enter_scratch_folder)
{
    ASSERT_HOLDS(ERRORS_OF("{\"title\": \"é\",\n \"sise\": [1, 2]}"), ":2:2: ");
    ASSERT_HOLDS(ERRORS_OF("{\"title\": \"\\ud835\\udc65 {nope}\"}"), ":1:26: unknown name");
    write_text("a.json", "{\"fps\": 1, # A comment, and a trailing comma.\n \"sise\": 2,}");
    ASSERT_HOLDS(errors_of_def((tempera_scene_def){.path = "a.json"}),
                 "a.json:2:2: 'scene' has no key 'sise'");
}

Test(document, an_empty_scene_is_bad_input)
{
    ASSERT_HOLDS(ERRORS_OF(""), "the scene is empty");
    ASSERT_HOLDS(ERRORS_OF("\uFEFF# nothing yet\n"), "the scene is empty");
    ASSERT_HOLDS(ERRORS_OF("---\n"), "the scene is empty");
    ASSERT_HOLDS(ERRORS_OF("null"), "the scene is empty");
}
