// Lets the work of one frame use threads that would otherwise be idle.
#pragma once
#include "base/status.h"

typedef tempera_status team_task(void *context, uint32_t index);

/// Zeroed, it is just the calling thread.
typedef struct {
    tempera_status (*run)(void *owner, uint32_t count, team_task *task, void *context);
    void *owner;
} thread_team;

/// Calls `task` for each index below `count`, in any order and perhaps at once.
static inline tempera_status team_run(thread_team team, uint32_t count, team_task *task,
                                      void *context)
{
    if (team.run && count > 1)
        return team.run(team.owner, count, task, context);
    for (uint32_t i = 0; i < count; i++)
        TRY(task(context, i));
    return TEMPERA_OK;
}
