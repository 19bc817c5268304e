// A var has no key to give it a type, so what it holds is told from how it reads: an expression if
// it can be one, and otherwise text.
#pragma once
#include "scenes/load/loader.h"

/// Whether it is a scalar that reads as text.
bool guess_is_text(const site *here, const node *given);

/// A scalar, a list, keyframes, or a map of constants.
tempera_status guess_compile(const site *here, const node *given, const char *name,
                             const expression **out);
