// A reference count, for the things that a user and several canvases hold at once.
#pragma once
#include <stdatomic.h>
#include <stddef.h>

/// The first member of such a thing.
typedef struct shared shared;
struct shared {
    atomic_size_t owners;
    void (*destroy)(shared *thing);
};

static inline void shared_begin(shared *thing, void (*destroy)(shared *))
{
    atomic_init(&thing->owners, 1);
    thing->destroy = destroy;
}

static inline void shared_retain(shared *thing)
{
    atomic_fetch_add(&thing->owners, 1);
}

static inline void shared_release(shared *thing)
{
    if (atomic_fetch_sub(&thing->owners, 1) == 1)
        thing->destroy(thing);
}
