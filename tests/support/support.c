#include "tests/support/support.h"

#include <ftw.h>
#include <unistd.h>

#include "base/arena.h"

static arena strings;
static char scratch_folder[] = "/tmp/tempera-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void enter_scratch_folder(void)
{
    cr_assert(mkdtemp(scratch_folder));
    cr_assert_eq(chdir(scratch_folder), 0);
    atexit(remove_scratch_folder);
}

static const char *keep(buffer *text)
{
    const char *kept = arena_copy(&strings, text->bytes, text->size);
    buffer_free(text);
    return kept;
}

const char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = vformat_text(format, arguments);
    va_end(arguments);
    return text;
}

const char *vformat_text(const char *format, va_list arguments)
{
    buffer text = {0};
    buffer_vformat(&text, format, arguments);
    return keep(&text);
}

const char *test_setting(const char *name)
{
    const char *found = getenv(name);
    cr_assert(found, "%s is not set: run the tests with 'make test'", name);
    return found;
}

const char *project_path(const char *relative)
{
    return format_text("%s/%s", test_setting("TEMPERA_SOURCE"), relative);
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file, "cannot write %s", path);
    cr_assert_eq(fwrite(bytes, 1, size, file), size);
    cr_assert_eq(fclose(file), 0);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

const char *read_and_close(FILE *file, size_t *size)
{
    buffer contents = {0};
    char block[1 << 16];
    rewind(file);
    for (size_t got; (got = fread(block, 1, sizeof block, file)) > 0;)
        buffer_append(&contents, block, got);
    fclose(file);
    if (size)
        *size = contents.size;
    return keep(&contents);
}

const char *read_bytes(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot read %s", path);
    return read_and_close(file, size);
}

void copy_from_project(const char *relative, const char *path)
{
    size_t size;
    const char *bytes = read_bytes(project_path(relative), &size);
    write_bytes(path, bytes, size);
}

bool files_are_equal(const char *one, const char *other)
{
    size_t size, other_size;
    const char *bytes = read_bytes(one, &size), *other_bytes = read_bytes(other, &other_size);
    return size == other_size && memcmp(bytes, other_bytes, size) == 0;
}

tempera_report *empty_report(void)
{
    static tempera_report *report;
    if (!report)
        cr_assert_eq(tempera_report_create(&report), TEMPERA_OK);
    tempera_report_clear(report);
    return report;
}

const char *message_of(const tempera_report *report, size_t index)
{
    const char *message = tempera_report_message(report, index);
    return message ? message : "";
}

const char *messages_of(const tempera_report *report)
{
    buffer text = {0};
    for (size_t i = 0; i < tempera_report_count(report); i++)
        buffer_format(&text, "%s\n", tempera_report_message(report, i));
    return keep(&text);
}
