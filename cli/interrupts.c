#include "cli/interrupts.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file_draft.h"

enum {
    GRACE_MICROSECONDS = 50 * 1000, ///< For a job to cancel itself.
    WATCHDOG_STACK_SIZE = 256 << 10,
};

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

// A signal handler has no other way to speak.
static atomic_int caught_signal;
static sem_t wake_watchdog;

static pthread_mutex_t ending = PTHREAD_MUTEX_INITIALIZER; ///< Also guards the path.
static const char *path_to_remove;

static void note_signal(int number)
{
    int none = 0, saved = errno;
    if (atomic_compare_exchange_strong(&caught_signal, &none, number))
        sem_post(&wake_watchdog);
    errno = saved;
}

/// Stops ffmpeg, which would otherwise encode on, and might yet create its draft. waitid tells
/// which of the system's processes are our children.
static void kill_children(void)
{
    siginfo_t unused;
    bool has_children = waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
    DIR *processes = has_children ? opendir("/proc") : NULL;
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        char path[NAME_MAX + 16], name[16] = "";
        pid_t process = (pid_t)strtol(entry->d_name, NULL, 10);
        if (process <= 0 || waitid(P_PID, (id_t)process, &unused, WEXITED | WNOHANG | WNOWAIT) != 0)
            continue;
        // A shell that execs us hands down its own children, such as the tee of `2> >(tee log)`.
        snprintf(path, sizeof path, "/proc/%s/comm", entry->d_name);
        FILE *file = fopen(path, "re");
        if (file && fgets(name, sizeof name, file) && strcmp(name, "ffmpeg\n") == 0)
            kill(process, SIGKILL);
        if (file)
            fclose(file);
    }
    closedir(processes);
}

/// The kernel's list of our open files is the list of unfinished drafts, so the library needs to
/// keep none. With no descriptor left to give out, no thread can start another.
static void remove_open_drafts(void)
{
    DIR *descriptors = opendir("/proc/self/fd");
    if (!descriptors)
        return;
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    for (const struct dirent *entry; (entry = readdir(descriptors));) {
        char path[PATH_MAX] = "";
        if (readlinkat(dirfd(descriptors), entry->d_name, path, sizeof path - 1) > 0 &&
            file_draft_writer(file_name(path)))
            unlink(path);
    }
    closedir(descriptors);
}

/// Not through stdio, and only if it will not block: another thread may be stuck on a full pipe.
static void say_interrupted(void)
{
    static const char erase_line[] = "\r\033[K";
    static const char words[] = "interrupted; the files that were finished are whole\n";
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) <= 0)
        return;
    if (isatty(STDERR_FILENO))
        (void)!write(STDERR_FILENO, erase_line, strlen(erase_line));
    (void)!write(STDERR_FILENO, words, strlen(words));
}

static _Noreturn void end_program(void)
{
    // The first thread to come here keeps the lock.
    pthread_mutex_lock(&ending);
    if (caught_signal != SIGPIPE)
        say_interrupted();
    kill_children();
    remove_open_drafts();
    if (path_to_remove)
        unlink(path_to_remove);
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
    _exit(128 + caught_signal); // Process 1, as in a container, cannot die of its own signal.
}

static void *run_watchdog(void *unused)
{
    (void)unused;
    while (sem_wait(&wake_watchdog) != 0)
        continue;
    usleep(GRACE_MICROSECONDS);
    end_program();
}

static bool start_watchdog(void)
{
    pthread_attr_t attributes;
    pthread_t thread;
    if (sem_init(&wake_watchdog, 0, 0) != 0 || pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, WATCHDOG_STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    bool has_started = pthread_create(&thread, &attributes, run_watchdog, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void interrupts_start(void)
{
    // With no watchdog a signal kills at once, and the next run clears the drafts away.
    if (!start_watchdog())
        return;
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction old, wanted = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
        // A signal that the parent has us ignore, as nohup does, stays ignored.
        if (sigaction(stop_signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &wanted, NULL);
    }
}

bool interrupts_are_pending(void)
{
    return caught_signal;
}

void interrupts_obey(void)
{
    if (caught_signal)
        end_program();
}

void interrupts_remove_at_end(const char *path)
{
    pthread_mutex_lock(&ending);
    path_to_remove = path;
    pthread_mutex_unlock(&ending);
}
