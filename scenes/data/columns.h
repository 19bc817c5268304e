// A table's columns, as lists of numbers or strings.
#pragma once
#include "scenes/data/table.h"
#include "scenes/expression/value.h"

/// A record with a list for each column that has a name.
tempera_status data_from_table(const table *sheet, arena *pool, value *out, tempera_report *report);
