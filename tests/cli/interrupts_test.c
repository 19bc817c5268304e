// Each job is stuck for good where it reports no progress, so these end only if it is not awaited.
#include <signal.h>
#include <stdio.h>

#include "tests/support/program.h"

TestSuite(interrupts, .init = enter_sample_folder);

Test(interrupts, a_job_that_cannot_cancel_itself_still_leaves_nothing_half_written)
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    SHELL("mkdir f; echo old >f/a.gif; mkfifo f/0.png");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        pid_t job = start_shell("exec tempera render scene.yaml -o f/a.gif -o f/a.apng "
                                "-o 'f/%d.png' -j1 2>log");
        await_shell("test -e f/.0.png.journal");
        cr_assert_eq(end_shell(job, signals[i]), signals[i]);
        cr_assert_str_eq(SHELL("rm f/.0.png.journal; ls -A f; cat f/a.gif").out,
                         "0.png\na.gif\nold\n");
        ASSERT_HOLDS(read_bytes("log", NULL), "interrupted");
    }
}

Test(interrupts, ffmpeg_is_not_awaited_and_does_not_outlive_the_job)
{
    SHELL("mkdir f; mkfifo never; printf '#!/bin/sh\\necho $$ >pid; read line <never' >ffmpeg; "
          "chmod +x ffmpeg");
    pid_t job = start_shell("PATH=$PWD:$PATH exec tempera render scene.yaml -o f/a.mp4 2>log");
    await_shell("test -s pid");
    cr_assert_eq(end_shell(job, SIGTERM), SIGTERM);
    await_shell("! grep -qs '^State:.[^Z]' /proc/$(cat pid)/status");
    cr_assert_str_empty(SHELL("ls -A f").out);
}

Test(interrupts, loading_is_not_awaited)
{
    SHELL("mkfifo never.yaml");
    pid_t job = start_shell("exec tempera render never.yaml 2>log");
    // Opening the pipe returns once the program has it open too.
    FILE *pipe = fopen("never.yaml", "w");
    cr_assert_eq(end_shell(job, SIGINT), SIGINT);
    fclose(pipe);
}
