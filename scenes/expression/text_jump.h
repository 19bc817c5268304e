// Where a text stands in a file that spells it otherwise: with escapes, or over several lines.
#pragma once
#include <stdint.h>

#define TEXT_JUMPS_END UINT32_MAX

/// From the byte at `offset`, the text's characters follow one another from this line and column.
/// A list of them is in rising order, and ends with the offset TEXT_JUMPS_END.
typedef struct {
    uint32_t offset, line, column;
} text_jump;
