// What many tests need: a scratch folder, files in it, and the program.
#pragma once
#include <stddef.h>

/// Makes a new folder the working one; it is removed when the test ends. Each test is a process
/// of its own, so this disturbs no other.
void enter_scratch_folder(void);

/// A path in the source tree. Strings from this header live until the test ends.
const char *project_path(const char *relative);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/// The contents followed by a zero byte. `size` may be NULL.
const char *read_bytes(const char *path, size_t *size);

typedef struct {
    int status; ///< The exit status, or 128 plus the signal.
    const char *out, *err;
    size_t out_size;
} run_result;

/// Runs a program found on PATH, with `input` on its standard input. `words` ends with NULL.
run_result run_command(const char *input, const char *const *words);

const char *program_path(void);
#define RUN_TEMPERA_WITH(input, ...) \
    run_command(input, (const char *const[]){program_path(), __VA_ARGS__, NULL})
#define RUN_TEMPERA(...) RUN_TEMPERA_WITH("", __VA_ARGS__)

#define ASSERT_HOLDS(text, part) cr_assert(strstr(text, part), "'%s' is not in: %s", part, text)
