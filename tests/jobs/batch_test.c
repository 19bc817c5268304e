#include <tempera/jobs.h>

#include "tests/support/program.h"

TestSuite(batch, .init = enter_scratch_folder);

static tempera_status load_square(void *user, int32_t index, tempera_scene **out,
                                  tempera_report *report)
{
    (void)user;
    // Any thread may be here, and format_text is for one.
    char text[32];
    snprintf(text, sizeof text, "size: [%d, 2]", index + 1);
    tempera_scene_def def = {.struct_size = sizeof def, .text = text};
    return tempera_scene_load(&def, out, report);
}

Test(batch, writes_each_scene_and_a_contact_sheet)
{
    tempera_render_def options = {.struct_size = sizeof options, .contact_sheet = "all.png"};
    tempera_batch_def def = {.struct_size = sizeof def,
                             .count = 3,
                             .load = load_square,
                             .outputs = (const char *const[]){"1.png", "2.svg", "more/3.png"},
                             .options = &options};
    cr_assert_eq(tempera_render_batch(&def, NULL, NULL), TEMPERA_OK);
    SHELL("echo 'size: [3, 2]' | tempera render - -o 3.png; cmp 3.png more/3.png; "
          "test -s 1.png -a -s 2.svg -a -s all.png");
}
