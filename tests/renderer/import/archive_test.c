#include "renderer/import/archive.h"

#include "tests/support/support.h"

Test(archive, unpacks_only_up_to_its_limit)
{
    source_text file = {"a.3mf"};
    file.text = read_bytes(project_path("fuzz/seeds/3mf/parts.3mf"), &file.size);
    archive opened;
    buffer bytes = {0};
    cr_assert_eq(archive_open(&opened, &file, 1000, NULL), TEMPERA_OK);
    cr_expect_eq(archive_read(&opened, "3d/A.model", &bytes), TEMPERA_OK);
    cr_expect_eq(archive_read(&opened, "3D/b.model", &bytes), TEMPERA_BAD_INPUT);
    cr_expect_lt(bytes.size, 1000);
    buffer_free(&bytes);
    archive_close(&opened);
}
