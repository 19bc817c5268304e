// JSON as values, with Jansson.
#pragma once
#include "base/report.h"
#include "scenes/expression/value.h"

/// A file that is a list of objects becomes a record of columns. `null`, and a key that a row
/// lacks, become "". In a list that holds only numbers, they may stand in quotes.
tempera_status data_from_json(const source_text *source, arena *pool, value *out,
                              tempera_report *report);
