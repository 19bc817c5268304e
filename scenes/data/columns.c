// A table's cells as lists of numbers and strings. What is wrong with one column is kept as its
// value, and is an error only if the scene uses that column.
#include <assert.h>
#include <string.h>

#include "base/status.h"
#include "base/utf8.h"
#include "scenes/data/cells.h"
#include "scenes/data/readers.h"

#define ENCODING_HINT \
    "save it as \"CSV UTF-8\", or name its encoding, as in {file: a.csv, encoding: windows-1252}"

enum {
    MAX_WARNINGS = 10 ///< Each costs a pass over the file.
};

typedef struct {
    const table *sheet;
    arena *pool;
    tempera_report *report;
    tempera_report *column_report; ///< Of the column being read.
    source_text row_text;          ///< The file from the row that an error is in.
    char decimal_mark;             ///< Zero unless the scene names it.
    bool proves_point, proves_comma;
    const table_row *long_row; ///< One with more cells than the header, or NULL.
    uint32_t first_shifted;    ///< From this column on, that row's cells may be out of place.
    int warnings;
} column_reader;

/// Of one column.
typedef struct {
    uint32_t numbers, whole_numbers, texts;
    bool proves_point;
} cell_counts;

/// Unlike table_place, this takes no pass over the rows above, for each of many columns.
static source_place cell_place(column_reader *reader, const table_row *row, uint32_t column)
{
    const source_text *file = reader->sheet->source;
    reader->row_text = (source_text){file->name, file->text + row->offset, file->size - row->offset,
                                     row->line - 1};
    return source_place_at(&reader->row_text,
                           table_cell_offset(reader->sheet, row, column) - row->offset);
}

static void find_proven_marks(column_reader *reader)
{
    const table *sheet = reader->sheet;
    for (const table_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        for (uint32_t column = 0; column < row->count; column++) {
            char mark = cell_proven_mark(row->cells[column]);
            reader->proves_point |= mark == '.';
            reader->proves_comma |= mark == ',';
        }
    }
}

/// Whether the cell's mark may part thousands, for all that the rest of the file shows.
static bool is_ambiguous(const column_reader *reader, const char *cell, cell_counts column)
{
    char mark = (char)(reader->decimal_mark ? 0 : cell_ambiguous_mark(cell));
    // Here another column proves nothing: its points may be those of dates or version numbers.
    if (mark == '.' && reader->sheet->separator == ';' && column.whole_numbers)
        return !column.proves_point;
    if (!mark || (mark == '.' ? reader->proves_point : reader->proves_comma))
        return false;
    if (reader->proves_point || reader->proves_comma)
        return true;
    // Semicolons part the cells where the decimal mark is a comma.
    if (reader->sheet->separator == ';')
        return mark == '.';
    assert(*cell); // It holds the mark.
    // A program that writes 980 with no decimals does not end a fraction with a zero.
    return mark == ',' || (column.whole_numbers && cell[strlen(cell) - 1] == '0');
}

static tempera_status refuse_ambiguous(column_reader *reader, const table_row *row, uint32_t column)
{
    report_error(reader->column_report, cell_place(reader, row, column),
                 "the mark in '%s' could be a decimal one or a thousands separator",
                 table_cell(row, column));
    return report_hint(reader->column_report,
                       "name the decimal mark, as in {file: a.csv, decimal: comma} or point");
}

static void warn_of_text(column_reader *reader, const table_row *row, uint32_t column)
{
    if (reader->warnings++ >= MAX_WARNINGS)
        return;
    const char *cell = table_cell(row, column), *name = table_cell(&reader->sheet->header, column);
    report_warning(reader->report, cell_place(reader, row, column),
                   "the column '%.*s' holds numbers, but '%.*s' is not a number",
                   quoted_size(name, strcspn(name, "\n")), name,
                   quoted_size(cell, strcspn(cell, "\n")), cell);
    report_hint(reader->report, "%s",
                row == reader->sheet->rows
                    ? "it is read as text; if the row holds units or a second header, remove it"
                    : "it is read as text; write a plain number, as in -1200.5");
}

static bool is_utf8(const char *cell)
{
    return utf8_valid_size(cell, strlen(cell)) == strlen(cell);
}

static tempera_status read_text(column_reader *reader, const table_row *row, uint32_t column,
                                value *out)
{
    const char *cell = table_cell(row, column);
    if (is_utf8(cell))
        return value_make_string(reader->pool, cell, strlen(cell), out);
    report_error(reader->column_report, cell_place(reader, row, column),
                 "the file's encoding is not UTF-8");
    return report_hint(reader->column_report, ENCODING_HINT);
}

/// Leaves the items that are no numbers as strings with no text.
static cell_counts read_numbers(const column_reader *reader, uint32_t column, value *items)
{
    cell_counts counts = {0};
    for (uint32_t i = 0; i < reader->sheet->row_count; i++) {
        const char *cell = table_cell(&reader->sheet->rows[i], column);
        if (cell_number(cell, reader->decimal_mark, &items[i])) {
            counts.numbers++;
            counts.whole_numbers += !strpbrk(cell, ".,");
            counts.proves_point = counts.proves_point || cell_proven_mark(cell) == '.';
        } else {
            items[i] = (value){.type = VALUE_STRING, .is_gap = cell_is_gap(cell)};
            counts.texts += !items[i].is_gap;
        }
    }
    return counts;
}

/// A column holds numbers if at least half of its cells that are no gaps do.
static tempera_status read_cells(column_reader *reader, uint32_t column, value *out)
{
    const table *sheet = reader->sheet;
    value *items = ARENA_NEW(reader->pool, value, sheet->row_count);
    TRY(status_of_memory(items));
    *out = value_list(items, sheet->row_count);
    cell_counts counts = read_numbers(reader, column, items);
    bool is_numeric = counts.numbers >= counts.texts, has_warned = false;
    for (uint32_t i = 0; i < sheet->row_count; i++) {
        const table_row *row = &sheet->rows[i];
        if (is_numeric && items[i].type == VALUE_NUMBER) {
            if (is_ambiguous(reader, table_cell(row, column), counts))
                return refuse_ambiguous(reader, row, column);
            continue;
        }
        bool is_gap = items[i].is_gap && (is_numeric || !*table_cell(row, column));
        TRY(read_text(reader, row, column, &items[i]));
        items[i].is_gap = is_gap;
        if (is_numeric && !is_gap && !has_warned)
            warn_of_text(reader, row, column);
        has_warned |= !is_gap;
    }
    return TEMPERA_OK;
}

static tempera_status check_column(column_reader *reader, uint32_t column)
{
    const table *sheet = reader->sheet;
    const char *name = sheet->header.cells[column];
    for (uint32_t later = column + 1; later < sheet->header.count; later++)
        if (strcmp(sheet->header.cells[later], name) == 0)
            return report_error(reader->column_report, cell_place(reader, &sheet->header, later),
                                "two columns are named '%.*s'",
                                quoted_size(name, strcspn(name, "\n")), name);
    if (!reader->long_row || column < reader->first_shifted)
        return TEMPERA_OK;
    source_place row = {cell_place(reader, reader->long_row, 0).source, reader->long_row->line, 0};
    return table_check_row(sheet, reader->long_row, row, reader->column_report);
}

static tempera_status read_column(column_reader *reader, uint32_t column, value *out)
{
    tempera_report_clear(reader->column_report);
    tempera_status status = check_column(reader, column);
    if (status == TEMPERA_OK)
        status = read_cells(reader, column, out);
    if (status != TEMPERA_BAD_INPUT)
        return status;
    return value_make_error(reader->pool, reader->column_report, out);
}

/// A separator in a cell's text makes its row too long, but leaves the numbers before the row's
/// first text where they belong. In a row of numbers alone, any of them may be cut in two.
static tempera_status find_long_row(column_reader *reader)
{
    const table *sheet = reader->sheet;
    for (const table_row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        if (row->count <= sheet->column_count)
            continue;
        uint32_t numbers = 0;
        while (numbers < row->count && cell_is_number(row->cells[numbers]))
            numbers++;
        const table_row *usual = row > sheet->rows ? row - 1 : row + (sheet->row_count > 1);
        if (numbers >= sheet->column_count ||
            (numbers && !cell_is_number(table_cell(usual, numbers - 1))))
            return table_check_row(sheet, row, (source_place){sheet->source, row->line, 0},
                                   reader->report);
        if (!reader->long_row || numbers < reader->first_shifted) {
            reader->long_row = row;
            reader->first_shifted = numbers;
        }
    }
    return TEMPERA_OK;
}

static tempera_status read_record(column_reader *reader, value *out)
{
    const table_row *header = &reader->sheet->header;
    TRY(find_long_row(reader));
    value_field *fields = ARENA_NEW(reader->pool, value_field, header->count + 1);
    TRY(status_of_memory(fields));
    uint32_t count = 0;
    for (uint32_t column = 0; column < header->count; column++) {
        const char *name = header->cells[column];
        if (!is_utf8(name) && reader->warnings++ < MAX_WARNINGS) {
            report_warning(reader->report, cell_place(reader, header, column),
                           "this column's name is not in UTF-8, so the column is left out");
            report_hint(reader->report, ENCODING_HINT);
        }
        if (!*name || !is_utf8(name))
            continue;
        fields[count].name = arena_copy_text(reader->pool, name);
        TRY(status_of_memory(fields[count].name));
        TRY(read_column(reader, column, &fields[count++].content));
    }
    // NumPy writes its header as a comment, "# x,y"; but "# of rooms" may be a name as it stands.
    if (count && fields[0].name[0] == '#' && fields[0].name[1]) {
        fields[count] = fields[0];
        fields[count++].name += strspn(fields[0].name, "# ");
    }
    *out = value_record(fields, count);
    return TEMPERA_OK;
}

/// A list of rows; or of numbers, if there is one column.
static tempera_status read_grid(column_reader *reader, value *out)
{
    uint32_t width = reader->sheet->column_count, height = reader->sheet->row_count;
    reader->column_report = reader->report;
    if (width == 1)
        return read_cells(reader, 0, out);
    value *rows = ARENA_NEW(reader->pool, value, height);
    value *cells = ARENA_NEW(reader->pool, value, (size_t)width * height);
    TRY(status_of_memory(rows && cells));
    for (uint32_t column = 0; column < width; column++) {
        value read;
        TRY(read_cells(reader, column, &read));
        for (size_t row = 0; row < height; row++)
            cells[row * width + column] = read.items[row];
    }
    for (size_t row = 0; row < height; row++)
        rows[row] = value_list(cells + row * width, width);
    *out = value_list(rows, height);
    return TEMPERA_OK;
}

tempera_status data_from_table(const table *sheet, char decimal_mark, arena *pool, value *out,
                               tempera_report *report)
{
    if (sheet->row_count == 0)
        return report_error(report, (source_place){sheet->source, sheet->header.line, 0},
                            "the table has no rows under its header");
    if ((uint64_t)sheet->row_count * sheet->column_count > TABLE_MAX_CELLS)
        return report_error(report, (source_place){.source = sheet->source},
                            "the table is past the limit of %d cells", TABLE_MAX_CELLS);
    column_reader reader = {sheet, pool, report, .decimal_mark = decimal_mark};
    find_proven_marks(&reader);
    if (!sheet->header.count)
        return read_grid(&reader, out);
    TRY(tempera_report_create(&reader.column_report));
    tempera_status status = read_record(&reader, out);
    tempera_report_destroy(reader.column_report);
    return status;
}
