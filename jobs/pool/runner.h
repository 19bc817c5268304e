// Numbered pieces of work on several threads: frames, the strips of a still, the scenes of a batch.
// A thread takes the lowest piece that is left, so no more pieces are in flight than threads.
#pragma once
#include "base/cancel.h"

typedef struct runner runner;

typedef struct {
    runner *owner;
    int32_t index;
    int32_t thread;         ///< From zero; picks the caller's state for this thread.
    tempera_report *report; ///< This thread's own.
} runner_task;

typedef tempera_status runner_work(void *context, const runner_task *task);

typedef struct {
    int32_t count;
    int32_t threads; ///< At least 1. Fewer run if no more can start.
    runner_work *work;
    void *context;

    /// Optional. Called at the start and after each piece and during a long one that polls, one
    /// call at a time; false cancels.
    bool (*progress)(void *context, int32_t done, int32_t total);
    void *progress_context;
} runner_plan;

/// The threads to use for `count` pieces: `wanted`, or one a core if that is zero.
int32_t runner_thread_count(int32_t wanted, int32_t count);

/// After a failure, lower pieces finish and higher ones stop. The status and the errors are those
/// of the lowest piece that failed, so they do not depend on timing.
tempera_status runner_run(const runner_plan *plan, tempera_report *report);

/// For a piece that may take long. It says when the piece is no longer wanted; what the work then
/// returns is ignored.
cancel_poll runner_poll(const runner_task *task);

/// Lets pieces through one at a time, in order. Every piece must pass it, or fail. It starts
/// zeroed.
typedef struct {
    int32_t next;
} turnstile;

/// Waits for all lower pieces to leave. If one of them failed, returns TEMPERA_CANCELLED, which
/// the work should pass on. A piece that fails inside need not leave.
tempera_status turnstile_enter(turnstile *gate, const runner_task *task);
void turnstile_leave(turnstile *gate, const runner_task *task);
