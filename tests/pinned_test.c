// What users have stored must go on giving the same pixels.
#include <criterion/criterion.h>
#include <unistd.h>

#include "tests/support/support.h"

static void enter_project(void)
{
    cr_assert_eq(chdir(project_path(".")), 0);
}

TestSuite(pinned, .init = enter_project);

Test(pinned, the_gallery_and_the_scenes_of_version_1_keep_their_hashes)
{
    run_result done =
        run_command("", (const char *const[]){"tools/check-pinned.sh", program_path(), NULL});
    cr_assert_eq(done.status, 0, "%s%s", done.out, done.err);
}

Test(pinned, reference_images_of_version_1_still_match)
{
    run_result done =
        RUN_TEMPERA("check", "tests/version1/cubes.yaml", "--against", "tests/version1/cubes");
    cr_assert_eq(done.status, 0, "%s%s", done.out, done.err);
}
