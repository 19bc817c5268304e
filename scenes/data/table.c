#include "scenes/data/table.h"

#include <string.h>

#include "base/encoding.h"
#include "base/status.h"
#include "base/utf8.h"
#include "scenes/data/cells.h"
#include "scenes/data/rows.h"

#define SEPARATORS "\t;, "

enum {
    SAMPLE_SIZE = 1 << 16, ///< The separator is chosen by so many bytes,
    SAMPLE_ROWS = 100,     ///< and the header is among so many rows.
};

bool table_number(const char *cell, double *out)
{
    value read = {0};
    bool is_number = cell_number(cell, 0, &read);
    *out = read.number;
    return is_number;
}

static bool is_filled(const char *cell)
{
    return *cell;
}

static bool is_text(const char *cell)
{
    return !cell_is_number(cell) && !cell_is_gap(cell);
}

static uint32_t count_cells(const table_row *row, table_heading_test *test)
{
    uint32_t count = 0;
    for (uint32_t column = 0; column < row->count; column++)
        count += test(row->cells[column]);
    return count;
}

/// Only the rows near the top have a say.
static size_t sampled(const table_rows *rows)
{
    return rows->count < SAMPLE_ROWS ? rows->count : SAMPLE_ROWS;
}

/// The commonest number of cells; the greater, of two that are as common.
static uint32_t usual_width(const table_rows *rows)
{
    uint32_t usual = 0, best = 0;
    for (size_t i = 0; i < sampled(rows); i++) {
        uint32_t width = rows->items[i].count, alike = 0;
        for (size_t other = 0; other < sampled(rows); other++)
            alike += rows->items[other].count == width;
        if (alike > best || (alike == best && width > usual)) {
            best = alike;
            usual = width;
        }
    }
    return usual;
}

/// A title spans at most half of the table. After it, the header is the fullest row above the
/// first number.
static size_t header_by_shape(const table_rows *rows)
{
    uint32_t usual = usual_width(rows), best = 0;
    size_t header = 0;
    for (size_t i = 0; i < sampled(rows); i++) {
        const table_row *row = &rows->items[i];
        if (2 * row->count <= usual)
            continue;
        if (count_cells(row, cell_is_number))
            return best ? header : i;
        if (count_cells(row, is_filled) > best) {
            best = count_cells(row, is_filled);
            header = i;
        }
    }
    return header;
}

/// *known is the number of its cells that `is_column` accepts.
static size_t find_header(const table_rows *rows, table_heading_test *is_column, uint32_t *known)
{
    size_t header = header_by_shape(rows);
    *known = 0;
    for (size_t i = 0; is_column && i < sampled(rows); i++) {
        uint32_t count = count_cells(&rows->items[i], is_column);
        if (count > *known) {
            *known = count;
            header = i;
        }
    }
    return header;
}

/// How well a separator fits: first by known headings, then by the rows that it parts into several
/// cells, but no more than the header has.
static size_t fitness_of(const table_rows *rows, table_heading_test *is_column)
{
    uint32_t known;
    size_t header = find_header(rows, is_column, &known), fitting = 0;
    for (size_t i = header; i < sampled(rows); i++)
        fitting += rows->items[i].count > 1 && rows->items[i].count <= rows->items[header].count;
    return (size_t)known * (SAMPLE_ROWS + 1) + fitting;
}

/// The rows that spaces part into several numbers and nothing else. Spaces part no other table.
static size_t fitness_of_spaces(const table_rows *rows)
{
    size_t fitting = 0;
    for (size_t i = 0; i < sampled(rows); i++)
        fitting += rows->items[i].count > 1 && !count_cells(&rows->items[i], is_text);
    return 2 * fitting >= sampled(rows) ? fitting : 0;
}

/// Of two that fit alike the first wins: commas stand in the numbers and text of files that are
/// parted by tabs or semicolons, and spaces in any.
static tempera_status choose_separator(const source_text *source, table_heading_test *is_column,
                                       char *out)
{
    source_text sample = *source;
    sample.size = source->size < SAMPLE_SIZE ? source->size : SAMPLE_SIZE;
    size_t best = 0;
    *out = ',';
    for (const char *separator = SEPARATORS; *separator; separator++) {
        arena pool = {0};
        table_rows rows = {0};
        tempera_status status = rows_split(&sample, *separator, &pool, &rows, NULL);
        size_t fitness =
            *separator == ' ' ? fitness_of_spaces(&rows) : fitness_of(&rows, is_column);
        ARRAY_FREE(&rows);
        arena_free(&pool);
        TRY(status_of_memory(status != TEMPERA_NO_MEMORY));
        if (fitness > best) {
            best = fitness;
            *out = *separator;
        }
    }
    return TEMPERA_OK;
}

/// NumPy writes a header as it was typed, whatever parts the numbers: "# x,y" may stand over
/// "1 2". Gives `header` the cells of the first separator that parts its line into `width` names.
static tempera_status split_header_again(const source_text *file, uint32_t width, arena *pool,
                                         table_row *header)
{
    source_text line = *file;
    line.text += header->offset;
    line.size = 0;
    while (header->offset + line.size < file->size && line.text[line.size] != '\n' &&
           line.text[line.size] != '\r')
        line.size++;
    for (; line.size && (*line.text == '#' || *line.text == ' '); line.size--)
        line.text++;
    bool fits = false;
    for (const char *separator = SEPARATORS; *separator && !fits; separator++) {
        table_rows names = {0};
        tempera_status status = rows_split(&line, *separator, pool, &names, NULL);
        fits = names.count && names.items[0].count == width;
        if (fits) {
            header->cells = names.items[0].cells;
            header->count = width;
        }
        ARRAY_FREE(&names);
        TRY(status_of_memory(status != TEMPERA_NO_MEMORY));
    }
    return TEMPERA_OK;
}

/// NumPy's comments start with '#', and the last one above the numbers may name the columns.
static tempera_status drop_comments(table_rows *rows, const table *sheet, arena *pool)
{
    size_t leading = 0;
    while (leading < rows->count && rows->items[leading].cells[0][0] == '#')
        leading++;
    if (!leading || leading == rows->count || count_cells(&rows->items[leading], is_text))
        return TEMPERA_OK;
    table_row header = rows->items[leading - 1];
    if (sheet->separator == ' ' && !header.cells[0][1]) {
        header.cells++;
        header.count--;
    }
    if (sheet->separator == ' ' || header.count < rows->items[leading].count)
        TRY(split_header_again(sheet->source, rows->items[leading].count, pool, &header));
    size_t kept = 0;
    if (header.count >= rows->items[leading].count && header.count <= usual_width(rows))
        rows->items[kept++] = header;
    for (size_t i = leading; i < rows->count; i++)
        if (strncmp(rows->items[i].cells[0], "# ", 2) != 0 &&
            strcmp(rows->items[i].cells[0], "#") != 0)
            rows->items[kept++] = rows->items[i];
    rows->count = kept;
    return TEMPERA_OK;
}

static uint32_t count_columns(const table *sheet)
{
    size_t unused;
    // The measure counts empty cells at the end, but falls short if libcsv runs out of memory.
    uint32_t width = sheet->header.count && sheet->separator != ' '
                         ? rows_measure(sheet->source, sheet->separator, &sheet->header, 0, &unused)
                         : 0;
    width = width > sheet->header.count ? width : sheet->header.count;
    for (uint32_t i = 0; !sheet->header.count && i < sheet->row_count; i++)
        width = width > sheet->rows[i].count ? width : sheet->rows[i].count;
    return width < TABLE_MAX_COLUMNS ? width : TABLE_MAX_COLUMNS;
}

static tempera_status keep_rows(table_rows *rows, table_heading_test *is_column, arena *pool,
                                table *sheet, tempera_report *report)
{
    if (rows->count == 0)
        return report_error(report, (source_place){.source = sheet->source}, "the file is empty");
    TRY(drop_comments(rows, sheet, pool));
    uint32_t known;
    size_t first = find_header(rows, is_column, &known);
    if (count_cells(&rows->items[first], is_text) ||
        !count_cells(&rows->items[first], cell_is_number))
        sheet->header = rows->items[first++];
    sheet->row_count = (uint32_t)(rows->count - first);
    sheet->rows = arena_copy(pool, rows->items + first, sheet->row_count * sizeof(table_row));
    TRY(status_of_memory(sheet->rows));
    sheet->column_count = count_columns(sheet);
    return TEMPERA_OK;
}

/// An .xlsx or .ods file is a ZIP archive, and an .xls file a compound document.
static bool is_workbook(const source_text *source)
{
    return source->size >= 4 && (memcmp(source->text, "PK\3\4", 4) == 0 ||
                                 memcmp(source->text, "\xD0\xCF\x11\xE0", 4) == 0);
}

static tempera_status read_table(source_text *source, const char *encoding,
                                 table_heading_test *is_column, arena *pool, table *out,
                                 tempera_report *report)
{
    *out = (table){.source = source};
    if (source->size > TABLE_LARGEST_FILE)
        return report_error(report, (source_place){.source = source},
                            "a table is past the limit of %d MiB", TABLE_LARGEST_FILE >> 20);
    if (is_workbook(source)) {
        report_error(report, (source_place){.source = source}, "this is a workbook, not text");
        return report_hint(report, "save the sheet as CSV");
    }
    TRY(source_decode(source, encoding, pool, report));
    TRY(choose_separator(source, is_column, &out->separator));
    table_rows rows = {0};
    tempera_status status = rows_split(source, out->separator, pool, &rows, report);
    if (status == TEMPERA_OK)
        status = keep_rows(&rows, is_column, pool, out, report);
    ARRAY_FREE(&rows);
    return status;
}

tempera_status table_read(source_text *source, table_heading_test *is_column, arena *pool,
                          table *out, tempera_report *report)
{
    TRY(read_table(source, NULL, is_column, pool, out, report));
    TRY(source_check_utf8(source, report));
    if (out->header.count)
        return TEMPERA_OK;
    report_error(report, table_place(out, out->rows, 0), "the table has no header");
    return report_hint(report, "put a row above this one with a name for each column");
}

tempera_status table_read_data(source_text *source, const char *encoding, arena *pool, table *out,
                               tempera_report *report)
{
    return read_table(source, encoding, NULL, pool, out, report);
}

size_t table_cell_offset(const table *sheet, const table_row *row, uint32_t column)
{
    size_t start;
    rows_measure(sheet->source, sheet->separator, row, column, &start);
    return start;
}

source_place table_place(const table *sheet, const table_row *row, uint32_t column)
{
    return source_place_at(sheet->source, table_cell_offset(sheet, row, column));
}

tempera_status table_check_row(const table *sheet, const table_row *row, source_place place,
                               tempera_report *report)
{
    if (row->count <= sheet->column_count)
        return TEMPERA_OK;
    report_error(report, place, "the row has %u cells, but the header has %u", row->count,
                 sheet->column_count);
    return report_hint(report, "put quotes around a cell that holds a %s, or name the column",
                       sheet->separator == ','   ? "comma"
                       : sheet->separator == ';' ? "semicolon"
                       : sheet->separator == ' ' ? "space"
                                                 : "tab");
}
