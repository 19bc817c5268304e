// Tables as spreadsheets save them: commas, semicolons or tabs, a BOM, any line ends, quotes,
// blank rows, and a title above the header.
#pragma once
#include "base/arena.h"
#include "base/report.h"

enum {
    TABLE_LARGEST_FILE = 64 << 20,
    TABLE_MOST_CELLS = 8000000,
};

typedef struct {
    const char *const *cells; ///< One for each column, trimmed; "" where the row is short.
    uint32_t line;            ///< The line of the file on which it starts.
    uint32_t number;          ///< As a spreadsheet numbers its rows.
} table_row;

typedef struct {
    const source_text *source;
    char separator;
    uint32_t column_count, row_count;
    table_row header;
    const table_row *rows; ///< Those under the header that are not blank.
} table;

/// The table lives in `pool`, and borrows `source`. If `is_column` is given, the header is the
/// first row with the most cells that it accepts.
tempera_status table_read(const source_text *source, bool (*is_column)(const char *cell),
                          arena *pool, table *out, tempera_report *report);

/// Where a cell starts, for a fault.
source_place table_place(const table *sheet, const table_row *row, uint32_t column);

/// Whether the whole cell is a finite number, with a decimal point or a decimal comma.
bool table_number(const char *cell, double *out);
