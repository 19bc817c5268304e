#include "tests/support/program.h"

TestSuite(encode, .init = enter_sample_folder);

Test(encode, joined_shards_give_the_bytes_of_a_direct_render)
{
    SHELL("outputs() { for kind in mp4 gif apng html; do echo -o $1/a.$kind; done; }; "
          "for i in 1 2; do tempera render scene.yaml --shard $i/2 -o f; done; "
          "tempera render scene.yaml --pause 1s $(outputs direct); "
          "tempera encode f --fps 36 --pause 1s $(outputs joined); diff -r direct joined");
    SHELL("tempera render scene.yaml --set paper=none --every 5 -o '%%d.png' -o a.webm -o a.gif; "
          "tempera encode '%%d.png' --fps 36 --every 5 -o b.webm -o b.gif; "
          "cmp a.webm b.webm; cmp a.gif b.gif");
}

Test(encode, the_sequence_ends_where_its_latest_job_does)
{
    for (int is_folder = 0; is_folder < 2; is_folder++) {
        const char *name = is_folder ? "f" : "p/%d.png";
        SHELL("for i in 1 2; do tempera render scene.yaml --shard $i/3 -o %s; done", name);
        ASSERT_HOLDS(expect_shell(2, "tempera encode %s --fps 1 -o a.gif", name).err,
                     "frame 8 is missing");
        SHELL("tempera encode %s --fps 1 --frames 0-7 -o a.gif", name);
    }
    const char *encode = "tempera encode f --fps 1 -o a.gif";
    ASSERT_HOLDS(SHELL("tempera render scene.yaml --frames 2 -o f; %s", encode).err, "8 frames");
    ASSERT_HOLDS(SHELL("tempera render scene.yaml --set length=5 -o f; %s", encode).err,
                 "5 frames to a.gif");
    ASSERT_HOLDS(SHELL("rm f/.*journal f/*4.png; %s", encode).err, "4 frames");
}

Test(encode, frames_go_in_the_order_of_their_numbers)
{
    SHELL("tempera render scene.yaml --set length=10002 --frames 9998-10001 -o f -o - >drawn; "
          "mv f/frame_09999.png f/frame_9999.png; "
          "tempera encode f --fps 1 --frames 9998-10001 -o - | cmp - drawn");
    SHELL("tempera render scene.yaml --frames 1-11 -o 'p%%d.png' -o - >drawn; "
          "tempera encode 'p%%d.png' --fps 1 -o - | cmp - drawn");
}

Test(encode, an_incomplete_or_mixed_sequence_is_refused)
{
    const char *const cases[][2] = {
        {"rm f/frame_0005.png; tempera encode f --fps 1", "frame 5 is missing"},
        {"rm f/frame_000[0-3].png; tempera encode f --fps 1", "frame 0 is missing"},
        {"tempera encode f --fps 1 --frames 0-12", "frame 12 is missing"},
        {"cp f/frame_0003.png f/frame_00003.png; tempera encode f --fps 1", "two files"},
        {"tempera render scene.yaml --frames 4 --scale 2 -o f; tempera encode f --fps 1",
         "is 126 by 82"},
        {"truncate -s 90 f/frame_0007.png; tempera encode f --fps 1", "frame_0007.png"},
        {"tempera encode f", "--fps"},
        {"tempera encode none --fps 1", "no frames"},
        {"tempera encode f --fps 1 -o g", "not the name of an animation"},
        {"tempera encode f --fps 1 --contact-sheet f/frame_0001.png", "an input"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_HOLDS(
            expect_shell(2, "rm -rf f; tempera render scene.yaml -q -o f; %s -o a.gif", cases[i][0])
                .err,
            cases[i][1]);
    SHELL("test ! -e a.gif");
}
