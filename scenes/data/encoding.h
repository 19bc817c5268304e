// Making a data file's bytes into text.
#pragma once
#include "base/arena.h"
#include "base/report.h"

/// Leaves UTF-8 with no byte order mark and no zero byte, or reports why it cannot. UTF-16 with a
/// mark is converted into `pool`.
tempera_status data_decode(source_text *source, arena *pool, tempera_report *report);
