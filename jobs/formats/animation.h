// All the frames in one file, written as they come so that memory does not grow with the length.
#pragma once
#include "base/file_draft.h"
#include "jobs/formats/format.h"
#include "jobs/pool/frames.h"

typedef struct {
    const render_job *job;
    const char *path;
    file_draft draft;
    turnstile order_gate; ///< For a format's step that takes the frames in order, before writing.
    turnstile write_gate;
    void *state;   ///< The format's own; starts zeroed.
    char *scratch; ///< Likewise, for each thread.
    size_t scratch_size;
} animation;

struct animation_format {
    size_t state_size, scratch_size;
    tempera_status (*check)(const animation *file, tempera_report *report); ///< Optional.

    /// Called for each frame, on any thread. It ends by writing, within `write_gate`.
    tempera_status (*add)(animation *file, picture *image, const runner_task *task);

    /// Optional. Called however far the job got; returns the first failure.
    tempera_status (*end)(animation *file, tempera_status status, tempera_report *report);
    void (*free_state)(void *state);     ///< Optional. Frees what it holds.
    void (*free_scratch)(void *scratch); ///< Likewise.
};

void *animation_scratch(const animation *file, const runner_task *task);
bool animation_is_last(const animation *file, const runner_task *task);

/// The frames a second at which the file plays.
double animation_fps(const animation *file);

/// For a frame that the file leaves out: passes both gates, so that later frames can.
tempera_status animation_skip(animation *file, picture *image, const runner_task *task);

/// Waits for the earlier frames, then writes the contents of image->tools->file.
tempera_status animation_append(animation *file, picture *image, const runner_task *task);
