// Public structs that start with their own size, as the caller's release may be older or newer.
//
// A new field goes at the end, means "as before" when zero, and must not lie in the padding that
// ended the struct until then: an older caller's struct_size covers that, but leaves it unset.
#pragma once
#include <tempera/base.h>

/// Copies a caller's definition into one of this release. Fields that the caller's release lacks
/// are zero, as are all of them if `given` is NULL.
void definition_copy(void *ours, size_t our_size, const void *given);

/// The same, and bad input if the caller forgot struct_size, which would hide every field.
tempera_status definition_read(void *ours, size_t our_size, const void *given,
                               tempera_report *report);

/// Fills a caller's result, with zeros for what this release lacks. False, with nothing written, if
/// `out` is NULL or its struct_size is not set.
bool result_deliver(void *out, const void *ours, size_t our_size);
