// A scene's data files, as values for its expressions.
#pragma once
#include "base/arena.h"
#include "base/report.h"
#include "scenes/expression/value.h"

/// Reads a CSV, TSV or JSON file, chosen by the extension of `path`, into `pool`. A table, or a
/// JSON list of objects, becomes a record with a list for each column, as in `sim.x[frame]`; other
/// JSON becomes records and lists. `bytes` is not kept.
tempera_status data_parse(const char *path, const char *bytes, size_t size, arena *pool, value *out,
                          tempera_report *report);
