#include "tests/jobs/formats/read_back.h"

TestSuite(sheet, .init = enter_sample_folder);

Test(sheet, a_sprite_sheet_holds_the_chosen_frames_edge_to_edge)
{
    frames drawn = render("--every 2 --sprite-sheet a.png --columns 3");
    cr_assert_eq(mean_error(drawn, decode("-i a.png", ",untile=3x2")), 0);
}

Test(sheet, a_contact_sheet_shows_each_frame_shrunk)
{
    render("--frames 0-3 --scale 8 --set ink=lime --contact-sheet a.png");
    frames sheet = decode("-i a.png", "");
    size_t lime = 0;
    for (size_t i = 0; i < sheet.size; i += 4)
        lime += memcmp(sheet.bytes + i, "\0\xFF\0", 3) == 0;
    double radius = 9 * 320.0 / SAMPLE_WIDTH;
    cr_assert_float_eq(lime / (4 * 3.1416 * radius * radius), 1, 0.05);
}
