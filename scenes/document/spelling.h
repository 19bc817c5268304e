// The bytes that spell a scalar in its file, and where among them each character of its text is.
#pragma once
#include "base/arena.h"
#include "scenes/document/node.h"

/// From the scalar's anchor or tag, if it has one. The rest of the file follows.
typedef struct {
    const char *first, *last, *file_end;
    bool in_brackets;
} scalar_spelling;

/// Sets the scalar's jumps, if it needs any.
tempera_status spelling_find_jumps(node *scalar, scalar_spelling spelling, arena *pool);
