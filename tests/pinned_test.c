// Pixels change only on purpose, and what users have stored goes on opening.
#include <criterion/criterion.h>
#include <unistd.h>

#include "tests/support/program.h"

static void enter_project(void)
{
    cr_assert_eq(chdir(project_path(".")), 0);
}

TestSuite(pinned, .init = enter_project);

Test(pinned, the_gallery_and_the_stored_scenes_keep_their_hashes)
{
    SHELL("tools/check-pinned.sh '%s'", program_path());
}

Test(pinned, the_hash_file_of_version_1_has_a_hash_for_every_frame)
{
    run_result done = SHELL("tempera check tests/version1/*.yaml --against "
                            "tests/version1/hashes.txt 2>&1 || [ $? = 1 ]");
    ASSERT_LACKS(done.out, "no reference");
    ASSERT_HOLDS(done.out, "style: 1 frame matches");
}

// The allowance is for the edges of the letters on one cube.
Test(pinned, reference_images_of_version_1_still_match)
{
    SHELL("tempera check tests/version1/cubes.yaml --against tests/version1/cubes "
          "--max-channel 64 --max-pixels 40");
}
