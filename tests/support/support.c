#include "tests/support/support.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/buffer.h"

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

static const char *setting(const char *name)
{
    const char *found = getenv(name);
    cr_assert(found, "%s is not set: run the tests with 'make test'", name);
    return found;
}

const char *project_path(const char *relative)
{
    buffer path = {0};
    buffer_format(&path, "%s/%s", setting("TEMPERA_SOURCE"), relative);
    return keep(&path);
}

const char *program_path(void)
{
    return setting("TEMPERA_PROGRAM");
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

static const char *read_and_close(FILE *file, size_t *size)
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

run_result run_command(const char *input, const char *const *words)
{
    FILE *streams[3] = {tmpfile(), tmpfile(), tmpfile()};
    fputs(input, streams[0]);
    rewind(streams[0]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child;
    int failure = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    cr_assert_eq(failure, 0, "cannot start %s", words[0]);

    int ending;
    cr_assert_eq(waitpid(child, &ending, 0), child);
    run_result result = {.status =
                             WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending)};
    fclose(streams[0]);
    result.out = read_and_close(streams[1], &result.out_size);
    result.err = read_and_close(streams[2], NULL);
    return result;
}
