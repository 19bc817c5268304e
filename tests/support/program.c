#include "tests/support/program.h"

#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

static const char sample_scene[] =
    "size: [63, 41]\n"
    "fps: 36\n"
    "frames: length\n"
    "background: paper\n"
    "vars: {length: 12, paper: \"#f7f5f0\", ink: \"#2f6fde\"}\n"
    "overlay:\n"
    "  - rect: {at: [50, 30], size: [20, 14], fill: \"#e5484d\"}\n"
    "  - circle: {at: [10 + 3 * (frame % 15), 14], radius: 9, fill: ink}\n";

void enter_sample_folder(void)
{
    enter_scratch_folder();
    write_text("scene.yaml", sample_scene);
}

const char *program_path(void)
{
    return test_setting("TEMPERA_PROGRAM");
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

static void put_program_on_path(void)
{
    static bool is_done;
    if (is_done)
        return;
    const char *program = program_path();
    setenv("PATH", format_text("%.*s:%s", (int)file_folder_size(program), program, getenv("PATH")),
           true);
    is_done = true;
}

static run_result run_line(const char *line)
{
    put_program_on_path();
    return run_command("", (const char *const[]){"bash", "-o", "pipefail", "-ec", line, NULL});
}

run_result expect_shell(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = vformat_text(format, arguments);
    va_end(arguments);
    run_result result = run_line(line);
    cr_assert_eq(result.status, status, "status %d from: %s\n%.2000s%.2000s", result.status, line,
                 result.out, result.err);
    return result;
}

pid_t start_shell(const char *line)
{
    put_program_on_path();
    pid_t child = fork();
    if (child == 0) {
        // A failed assertion must not leave it running.
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        // A background job starts with the first ignored, and one under nohup with the second.
        signal(SIGINT, SIG_DFL);
        signal(SIGHUP, SIG_DFL);
        execlp("bash", "bash", "-c", line, NULL);
        _exit(127);
    }
    cr_assert_gt(child, 0);
    return child;
}

int end_shell(pid_t process, int signal_number)
{
    int ending;
    kill(process, signal_number);
    cr_assert_eq(waitpid(process, &ending, 0), process);
    return WIFSIGNALED(ending) ? WTERMSIG(ending) : 0;
}

void await_shell(const char *line)
{
    for (int attempt = 0; run_line(line).status != 0; attempt++) {
        cr_assert_lt(attempt, 3000, "never came true: %s", line);
        usleep(10000);
    }
}

const char *browse(const char *page, const char *script)
{
    FILE *file = fopen(page, "a");
    cr_assert(file, "cannot add to %s", page);
    fprintf(file, "<script>\n%s\n</script>\n", script);
    fclose(file);
    // Chromium's sandbox does not start as root.
    return SHELL("timeout 90 chromium --headless --disable-gpu --disable-quic --no-first-run "
                 "--disable-sync "
                 "--disable-background-networking --disable-component-update %s "
                 "--user-data-dir=\"$(mktemp -d -p .)\" --host-resolver-rules='MAP * ~NOTFOUND' "
                 "--virtual-time-budget=20000 "
                 "--dump-dom \"file://$PWD/%s\"",
                 geteuid() == 0 ? "--no-sandbox" : "", page)
        .out;
}
