// For tests that use the program as a user would, in a scratch folder.
#pragma once
#include <sys/types.h>

#include "tests/support/support.h"

enum {
    SAMPLE_WIDTH = 63,
    SAMPLE_HEIGHT = 41,
    SAMPLE_FRAMES = 12,
    SAMPLE_FRAME_SIZE = SAMPLE_WIDTH * SAMPLE_HEIGHT * 4,
};

/// Enters a scratch folder that holds scene.yaml: a third of a second at 36 fps, of odd size, with
/// the vars `length`, `paper` and `ink`.
void enter_sample_folder(void);

typedef struct {
    int status; ///< The exit status, or 128 plus the signal.
    const char *out, *err;
    size_t out_size;
} run_result;

/// Runs a program found on PATH, with `input` on its standard input. `words` ends with NULL.
run_result run_command(const char *input, const char *const *words);

const char *program_path(void);

/// For arguments that a shell would need quoted.
#define RUN_TEMPERA_WITH(input, ...) \
    run_command(input, (const char *const[]){program_path(), __VA_ARGS__, NULL})
#define RUN_TEMPERA(...) RUN_TEMPERA_WITH("", __VA_ARGS__)

/// Runs a line of bash, in which `tempera` is the program. Asserts its exit status.
run_result expect_shell(int status, const char *format, ...) PRINTF_LIKE(2);
#define SHELL(...) expect_shell(0, __VA_ARGS__)

/// Starts a line whose files cannot pass 1 KiB. Coverage counts are dropped, or they would be cut
/// too.
#define ON_A_FULL_DISK "ulimit -f 1; GCOV_PREFIX=/dev/null "

/// Like SHELL, but in the background, as one process that end_shell stops.
pid_t start_shell(const char *line);

/// Returns the signal that it died of, or zero.
int end_shell(pid_t process, int signal_number);

/// Runs a line again and again until it succeeds.
void await_shell(const char *line);

/// The page's DOM once its scripts have run in Chromium, with `script` added at its end.
const char *browse(const char *page, const char *script);
