#include "jobs/formats/ffmpeg.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_QUOTE = 600, ///< Bytes of ffmpeg's messages.
    /// Large, so that a frame takes few switches between the processes.
    SEND_BUFFER_SIZE = 1 << 20,
};

/// Returns zero or an error number.
static int spawn(ffmpeg *child, const char *const *arguments, int its_input)
{
    // posix_spawnp changes no word, though its type does not say so.
    union {
        const char *ours[FFMPEG_MAX_ARGUMENTS];
        char *const its[FFMPEG_MAX_ARGUMENTS];
    } words = {{"ffmpeg"}};
    for (size_t i = 0; arguments[i] && i + 2 < FFMPEG_MAX_ARGUMENTS; i++)
        words.ours[i + 1] = arguments[i];

    posix_spawn_file_actions_t actions;
    int error_number = posix_spawn_file_actions_init(&actions);
    if (error_number)
        return error_number;
    const int sources[] = {its_input, child->messages, child->messages};
    for (int target = STDIN_FILENO; target <= STDERR_FILENO && !error_number; target++)
        error_number = posix_spawn_file_actions_adddup2(&actions, sources[target], target);
    if (!error_number)
        error_number = posix_spawnp(&child->process, "ffmpeg", &actions, NULL, words.its, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error_number;
}

/// A socket stands in for a pipe: sending to one that has closed need not raise SIGPIPE.
static int connect_and_spawn(ffmpeg *child, const char *const *arguments)
{
    int ends[2], buffer_size = SEND_BUFFER_SIZE;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &buffer_size, sizeof buffer_size);
    child->input = ends[0];
    int error_number = spawn(child, arguments, ends[1]);
    close(ends[1]);
    if (error_number)
        close(ends[0]);
    return error_number;
}

tempera_status ffmpeg_start(ffmpeg *out, const char *const *arguments, const char *path,
                            tempera_report *report)
{
    ffmpeg child = {.messages = memfd_create("ffmpeg", MFD_CLOEXEC)};
    int error_number = child.messages < 0 ? errno : connect_and_spawn(&child, arguments);
    if (!error_number) {
        *out = child;
        return TEMPERA_OK;
    }
    if (child.messages >= 0)
        close(child.messages);
    if (error_number != ENOENT)
        return report_system(report, error_number, "cannot start ffmpeg for '%s'", path);
    report_system(report, 0, "'%s' needs ffmpeg, which is not on the PATH", path);
    report_hint(report,
                "install it (on Debian: apt install ffmpeg), or write .apng, .gif or .html");
    return TEMPERA_SYSTEM_ERROR;
}

/// A host that ignores SIGCHLD leaves the wait status at zero.
static void await_end(ffmpeg *child)
{
    close(child->input);
    while (waitpid(child->process, &child->wait_status, 0) < 0 && errno == EINTR)
        continue;
    child->process = 0;
    ssize_t size = pread(child->messages, child->said, FFMPEG_KEPT_MESSAGES, 0);
    child->said[size > 0 ? size : 0] = '\0';
    close(child->messages);
}

bool ffmpeg_send(ffmpeg *child, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(child->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            await_end(child);
            return false;
        }
        if (sent > 0)
            done += (size_t)sent;
    }
    return true;
}

bool ffmpeg_finish(ffmpeg *child)
{
    await_end(child);
    // Some releases exit with zero after a failed write. Other words, such as the dynamic loader's
    // warnings, are no failure.
    return !child->wait_status && !strstr(child->said, "Error ");
}

tempera_status ffmpeg_report_failure(ffmpeg *child, const char *path, tempera_report *report)
{
    int ending = child->wait_status;
    if (WIFSIGNALED(ending))
        report_system(report, 0, "cannot write '%s': ffmpeg was killed by signal %d", path,
                      WTERMSIG(ending));
    else if (WEXITSTATUS(ending))
        report_system(report, 0, "cannot write '%s': ffmpeg failed with status %d", path,
                      WEXITSTATUS(ending));
    else
        report_system(report, 0, "cannot write '%s': ffmpeg stopped early", path);
    char *rest;
    child->said[LONGEST_QUOTE] = '\0';
    for (char *line = strtok_r(child->said, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest))
        report_hint(report, "ffmpeg: %s", line);
    return TEMPERA_SYSTEM_ERROR;
}

void ffmpeg_abandon(ffmpeg *child)
{
    if (!child->process)
        return;
    kill(child->process, SIGKILL);
    await_end(child);
}
