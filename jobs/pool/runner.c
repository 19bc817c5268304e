#include "jobs/pool/runner.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/report.h"
#include "base/status.h"

enum {
    STACK_SIZE = 1 << 20, ///< The default of 8 MiB lets few threads start under an address limit.
    NO_FAILURE = INT32_MAX,
};

static const double SECONDS_BETWEEN_POLLS = 0.02;

typedef struct {
    runner_task task;
    pthread_t handle;
    /// Piece i waits on the signal of worker i % threads, so that a turn wakes only one thread.
    pthread_cond_t turn;
    tempera_status status;
} thread_slot;

struct runner {
    const runner_plan *plan;
    tempera_report *report;
    thread_slot *slots;
    _Atomic double next_poll; ///< The time from which a poll asks the caller again.
    pthread_mutex_t lock;     ///< Guards the rest, the report and every turnstile.
    int32_t next, done;
    _Atomic int32_t lowest_failure; ///< Below zero once cancelled. A poll reads it unlocked.
};

static int32_t core_count(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return CPU_COUNT(&cores);
    return (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

int32_t runner_thread_count(int32_t wanted, int32_t count)
{
    int32_t threads = wanted > 0 ? wanted : core_count();
    threads = threads < count ? threads : count;
    return threads > 1 ? threads : 1;
}

static void stop_after(runner *self, int32_t index)
{
    if (index >= self->lowest_failure)
        return;
    self->lowest_failure = index;
    for (int32_t i = 0; i < self->plan->threads; i++)
        pthread_cond_broadcast(&self->slots[i].turn);
}

static void tell_progress(runner *self)
{
    const runner_plan *plan = self->plan;
    self->next_poll = clock_seconds() + SECONDS_BETWEEN_POLLS;
    if (plan->progress && self->lowest_failure == NO_FAILURE &&
        !plan->progress(plan->progress_context, self->done, plan->count))
        stop_after(self, -1);
}

static bool is_still_wanted(const void *context)
{
    const runner_task *task = context;
    runner *self = task->owner;
    if (self->plan->progress && clock_seconds() >= self->next_poll) {
        pthread_mutex_lock(&self->lock);
        tell_progress(self);
        pthread_mutex_unlock(&self->lock);
    }
    return task->index < self->lowest_failure;
}

cancel_poll runner_poll(const runner_task *task)
{
    return (cancel_poll){is_still_wanted, task};
}

static void record_outcome(runner *self, const thread_slot *finished)
{
    if (finished->status != TEMPERA_OK) {
        stop_after(self, finished->task.index);
        return;
    }
    report_merge(self->report, finished->task.report);
    tempera_report_clear(finished->task.report);
    self->done++;
    tell_progress(self);
}

static void *work_until_done(void *argument)
{
    thread_slot *me = argument;
    runner *self = me->task.owner;
    pthread_mutex_lock(&self->lock);
    while (self->next < self->plan->count && self->lowest_failure == NO_FAILURE) {
        me->task.index = self->next++;
        pthread_mutex_unlock(&self->lock);
        me->status = self->plan->work(self->plan->context, &me->task);
        pthread_mutex_lock(&self->lock);
        record_outcome(self, me);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/// The scheduler often queues a new thread behind its busy parent, and takes longer to move it than
/// a still takes to draw. So it is sent to the other cores first.
static void move_off_this_core(pthread_t thread)
{
    cpu_set_t allowed;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)here, &others);
    pthread_setaffinity_np(thread, sizeof others, &others);
    pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

/// The calling thread is the first worker. Returns how many there are, with it.
static int32_t start_threads(runner *self)
{
    pthread_attr_t attributes;
    int32_t started = 1;
    if (pthread_attr_init(&attributes) != 0)
        return started;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_mutex_lock(&self->lock); // No thread ends before it has been moved.
    for (; started < self->plan->threads; started++) {
        thread_slot *each = &self->slots[started];
        if (pthread_create(&each->handle, &attributes, work_until_done, each) != 0)
            break;
        move_off_this_core(each->handle);
    }
    pthread_mutex_unlock(&self->lock);
    pthread_attr_destroy(&attributes);
    return started;
}

static tempera_status run_workers(runner *self)
{
    tell_progress(self);
    int32_t started = start_threads(self);
    work_until_done(&self->slots[0]);
    for (int32_t i = 1; i < started; i++)
        pthread_join(self->slots[i].handle, NULL);

    for (const thread_slot *each = self->slots; each < self->slots + started; each++)
        if (each->status != TEMPERA_OK && each->task.index == self->lowest_failure) {
            report_merge(self->report, each->task.report);
            return each->status;
        }
    return self->lowest_failure == NO_FAILURE ? TEMPERA_OK : TEMPERA_CANCELLED;
}

tempera_status runner_run(const runner_plan *plan, tempera_report *report)
{
    assert(plan->threads >= 1);
    runner self = {.plan = plan,
                   .report = report,
                   .slots = calloc((size_t)plan->threads, sizeof(thread_slot)),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .lowest_failure = NO_FAILURE};
    if (!self.slots)
        return TEMPERA_NO_MEMORY;
    tempera_status status = TEMPERA_OK;
    for (int32_t i = 0; i < plan->threads; i++) {
        self.slots[i] =
            (thread_slot){.task = {.owner = &self, .thread = i}, .turn = PTHREAD_COND_INITIALIZER};
        if (status == TEMPERA_OK)
            status = tempera_report_create(&self.slots[i].task.report);
    }
    if (status == TEMPERA_OK)
        status = run_workers(&self);
    for (int32_t i = 0; i < plan->threads; i++) {
        tempera_report_destroy(self.slots[i].task.report);
        pthread_cond_destroy(&self.slots[i].turn);
    }
    pthread_mutex_destroy(&self.lock);
    free(self.slots);
    return status;
}

static pthread_cond_t *turn_of(const runner *self, int32_t index)
{
    return &self->slots[index % self->plan->threads].turn;
}

tempera_status turnstile_enter(turnstile *gate, const runner_task *task)
{
    runner *self = task->owner;
    pthread_mutex_lock(&self->lock);
    while (gate->next != task->index && task->index < self->lowest_failure)
        pthread_cond_wait(turn_of(self, task->index), &self->lock);
    bool is_wanted = task->index < self->lowest_failure;
    pthread_mutex_unlock(&self->lock);
    return is_wanted ? TEMPERA_OK : TEMPERA_CANCELLED;
}

void turnstile_leave(turnstile *gate, const runner_task *task)
{
    runner *self = task->owner;
    pthread_mutex_lock(&self->lock);
    gate->next = task->index + 1;
    pthread_cond_broadcast(turn_of(self, gate->next));
    pthread_mutex_unlock(&self->lock);
}
