#include "tests/jobs/formats/read_back.h"

TestSuite(stills, .init = enter_sample_folder);

Test(stills, hold_the_frame)
{
    frames drawn = render("--frames 5 -o a.png -o a.bmp -o a.TGA -o a.jpg");
    cr_assert_eq(drawn.size, SAMPLE_FRAME_SIZE);
    cr_assert_eq(mean_error(drawn, decode("-i a.png", "")), 0);
    cr_assert_eq(mean_error(drawn, decode("-i a.bmp", "")), 0);
    cr_assert_eq(mean_error(drawn, decode("-i a.TGA", "")), 0);
    cr_assert_lt(mean_error(drawn, decode("-i a.jpg", "")), 2);
    SHELL("grep -qa sRGB a.png; ! grep -qaE 'tIME|tEXt' a.png");
}

Test(stills, keep_transparency_or_show_it_as_white)
{
    frames drawn = render("--frames 5 --set paper=none -o a.bmp -o a.tga -o a.jpg");
    cr_assert_eq(mean_error(drawn, decode("-i a.bmp", "")), 0);
    cr_assert_eq(mean_error(drawn, decode("-i a.tga", "")), 0);
    cr_assert_lt(mean_error(render("--frames 5 --set paper=white"), decode("-i a.jpg", "")), 2);
}

Test(stills, small_files_are_smaller_and_the_same_picture)
{
    frames drawn = render("--frames 5 --scale 8 -o fast.png");
    render("--frames 5 --scale 8 --small -o small.png");
    cr_assert_eq(mean_error(drawn, decode("-i small.png", "")), 0);
    SHELL("test $(wc -c <small.png) -lt $(wc -c <fast.png)");
}
