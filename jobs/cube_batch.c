// A sheet of cube figures, checked whole and turned into a batch.
#include <stdio.h>
#include <string.h>
#include <tempera/jobs.h>

#include "base/array.h"
#include "base/file.h"
#include "base/maths.h"
#include "base/sized.h"
#include "base/status.h"
#include "base/utf8.h"
#include "scenes/data/table.h"
#include "scenes/document/name_map.h"
#include "scenes/items/cube/request/figure.h"
#include "scenes/items/cube/request/request.h"
#include "scenes/items/cube/request/scene_text.h"

/// One very long title shrinks alone past this fraction, so that the others stay legible.
#define SMALLEST_SHARED_TITLE 0.3

enum {
    MAX_ROWS = 20000,
    LONGEST_NAME = 200, ///< Bytes, which leaves room for a temporary file's suffix.
    NO_COLUMN = -1,
};

struct tempera_cube_sheet {
    arena pool;
    const tempera_scene_def *style;
    int32_t count;
    const char **scenes, **outputs, **captions, **algorithms;
    double *title_fits; ///< See cube_figure_write.
    double title_size;  ///< The least of those, so that all titles have one size; at most 1.
};

typedef struct {
    tempera_cube_sheet_def def;
    tempera_cube_figure shared;
    tempera_cube_sheet *sheet;
    tempera_report *report, *row_report;
    buffer file, text;
    source_text source;
    table cells;
    int64_t name_column;
    const key_spec **keys; ///< For each column; NULL where it is no option.
    const char **options;  ///< The shared ones, then room for a row's.
    name_map taken;        ///< From a file's name in small letters to the row that has it.
} sheet_reader;

/// Of several such columns, the one whose heading ranks highest names the files. Zero for others.
static int name_rank(const char *heading)
{
    static const char *const headings[] = {"name",      "output",    "file",
                                           "file_name", "file name", "filename"};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        if (ascii_equal(heading, headings[i]))
            return (int)i + 1;
    return 0;
}

static bool is_column(const char *heading)
{
    return name_rank(heading) || cube_option_named(heading);
}

static void warn_of_column(const sheet_reader *reader, uint32_t column)
{
    const char *heading = reader->cells.header.cells[column];
    size_t size = strlen(heading);
    if (size == 0 || report_is_full(reader->report))
        return;
    report_warning(reader->report, (source_place){.source = &reader->source},
                   "the column '%.*s' is no option, and is left out", quoted_size(heading, size),
                   heading);
    suggestion search = suggestion_for(heading, size);
    cube_options_offer(&search);
    if (ascii_equal(heading, "alg") || ascii_equal(heading, "algorithm"))
        report_hint(reader->report,
                    "call it `moves` to make them, or `case` for the state that they solve");
    else
        suggestion_report(&search, reader->report);
}

static tempera_status read_heading(sheet_reader *reader, uint32_t column)
{
    const table *cells = &reader->cells;
    const char *heading = cells->header.cells[column];
    const key_spec *key = reader->keys[column] = cube_option_named(heading);
    for (uint32_t earlier = 0; key && earlier < column; earlier++)
        if (reader->keys[earlier] == key)
            return report_error(reader->report, table_place(cells, &cells->header, column),
                                "there are two columns for `%s`", key->name);
    int best =
        reader->name_column == NO_COLUMN ? 0 : name_rank(cells->header.cells[reader->name_column]);
    if (name_rank(heading) > best)
        reader->name_column = column;
    if (!is_column(heading))
        warn_of_column(reader, column);
    return TEMPERA_OK;
}

static tempera_status read_header(sheet_reader *reader)
{
    const table *cells = &reader->cells;
    source_place place = {&reader->source, cells->header.line, 0};
    size_t option_count = 0;
    for (uint32_t column = 0; column < cells->header.count; column++) {
        TRY(read_heading(reader, column));
        option_count += reader->keys[column] != NULL;
    }
    if (reader->name_column == NO_COLUMN || option_count == 0) {
        report_error(reader->report, place, "no column %s",
                     option_count ? "names the figures' files" : "is named as an option");
        return report_hint(reader->report, "start with a header such as: name,case,view");
    }
    if (cells->row_count == 0 || cells->row_count > MAX_ROWS)
        return report_error(reader->report, place,
                            "a sheet has from 1 to %d rows under its header, not %u", MAX_ROWS,
                            cells->row_count);
    return TEMPERA_OK;
}

static bool is_one_file(const char *name)
{
    return tempera_output_is_still(name) || tempera_output_is_animation(name);
}

static bool is_format(const char *extension)
{
    char name[32];
    snprintf(name, sizeof name, "figure.%s", extension);
    return is_one_file(name) && !strpbrk(extension, "./");
}

/// What keeps a name from being that of a file in the folder, or NULL.
static const char *problem_with(const char *name)
{
    if (strpbrk(name, "/\\"))
        return "holds a slash, and figures stay in the one folder";
    if (*name == '.')
        return "starts with a dot";
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || *at == 0x7F)
            return "holds a line break or another control character";
    if (strlen(name) > LONGEST_NAME)
        return "is too long";
    return is_one_file(name) ? NULL : "holds a pattern such as %d";
}

/// Folders that ignore letter case would take two names that differ only so for one.
static tempera_status claim_name(sheet_reader *reader, const char *name, const table_row *row)
{
    size_t size = strlen(name);
    char *folded = arena_copy(&reader->sheet->pool, name, size);
    if (!folded)
        return TEMPERA_NO_MEMORY;
    for (char *at = folded; *at; at++)
        *at = ascii_lower(*at);
    if (reader->def.reserved && ascii_equal(reader->def.reserved, folded))
        return report_error(reader->row_report, NO_PLACE, "the name '%s' is the contact sheet's",
                            name);
    const uint32_t *holder = name_map_find(&reader->taken, folded, size);
    if (holder)
        return report_error(reader->row_report, NO_PLACE, "the name '%s' is taken by row %u", name,
                            *holder);
    uint32_t *number = arena_copy(&reader->sheet->pool, &row->number, sizeof row->number);
    return status_of_memory(
        number && name_map_put(&reader->taken, &reader->sheet->pool, folded, size, number));
}

/// Takes the text that has been made into the sheet.
static tempera_status keep_text(sheet_reader *reader, const char **out)
{
    *out = arena_copy(&reader->sheet->pool, buffer_text(&reader->text), reader->text.size);
    return *out ? buffer_status(&reader->text) : TEMPERA_NO_MEMORY;
}

static tempera_status name_output(sheet_reader *reader, const table_row *row, const char *format,
                                  const char **out)
{
    const char *name = table_cell(row, (uint32_t)reader->name_column), *folder = reader->def.folder;
    if (!*name)
        return report_error(reader->row_report, NO_PLACE, "the figure has no name");
    buffer_clear(&reader->text);
    file_path_within(&reader->text, folder ? folder : "", "");
    size_t folder_size = reader->text.size;
    buffer_append_text(&reader->text, name);
    if (!is_one_file(name))
        buffer_format(&reader->text, ".%s", format);
    TRY(keep_text(reader, out));
    if (!is_one_file(name) && !is_format(format))
        return report_error(reader->row_report, NO_PLACE, "Tempera does not write the format '%s'",
                            format);
    const char *problem = problem_with(*out + folder_size);
    if (problem)
        return report_error(reader->row_report, NO_PLACE, "the name '%.*s' %s",
                            quoted_size(name, strcspn(name, "\r\n")), name, problem);
    return claim_name(reader, *out + folder_size, row);
}

static tempera_status read_row(sheet_reader *reader, uint32_t index)
{
    const table_row *row = &reader->cells.rows[index];
    tempera_cube_sheet *sheet = reader->sheet;
    tempera_cube_figure figure = reader->shared;
    figure.options = reader->options;
    TRY(table_check_row(&reader->cells, row, NO_PLACE, reader->row_report));
    for (uint32_t column = 0; column < reader->cells.column_count; column++) {
        if (reader->keys[column] && *table_cell(row, column)) {
            reader->options[2 * figure.option_count] = reader->keys[column]->name;
            reader->options[2 * figure.option_count++ + 1] = table_cell(row, column);
        }
    }
    const char *format =
        reader->def.format ? reader->def.format : tempera_cube_figure_format(&figure);
    tempera_status named =
        sheet->outputs ? name_output(reader, row, format, &sheet->outputs[index]) : TEMPERA_OK;
    figure.animated =
        sheet->outputs && named == TEMPERA_OK && tempera_output_is_animation(sheet->outputs[index]);
    buffer_clear(&reader->text);
    TRY(cube_figure_write(&figure, &reader->text, &sheet->title_fits[index], reader->row_report));
    if (sheet->title_fits[index] > 0)
        sheet->title_size = maths_min(sheet->title_size,
                                      maths_max(sheet->title_fits[index], SMALLEST_SHARED_TITLE));
    TRY(named);
    const char *name = table_cell(row, (uint32_t)reader->name_column);
    sheet->captions[index] = arena_copy_text(&sheet->pool, name);
    TRY(status_of_memory(sheet->captions[index]));
    TRY(keep_text(reader, &sheet->scenes[index]));
    buffer_clear(&reader->text);
    TRY(cube_figure_append_algorithm(&figure, &reader->text));
    return keep_text(reader, &sheet->algorithms[index]);
}

static tempera_status pass_on_messages(sheet_reader *reader, const table_row *row)
{
    for (size_t i = 0; i < tempera_report_count(reader->row_report); i++) {
        buffer_clear(&reader->text);
        buffer_format(&reader->text, "row %u: %s", row->number,
                      tempera_report_message(reader->row_report, i));
        TRY(buffer_status(&reader->text));
        report_repeat(reader->report, (source_place){&reader->source, row->line, 0},
                      reader->text.bytes, tempera_report_is_warning(reader->row_report, i));
    }
    tempera_report_clear(reader->row_report);
    return TEMPERA_OK;
}

static tempera_status read_rows(sheet_reader *reader)
{
    tempera_status worst = TEMPERA_OK;
    for (uint32_t index = 0; index < reader->cells.row_count; index++) {
        tempera_status status = read_row(reader, index);
        TRY(pass_on_messages(reader, &reader->cells.rows[index]));
        if (status != TEMPERA_OK && status != TEMPERA_BAD_INPUT)
            return status;
        worst = status == TEMPERA_OK ? worst : status;
    }
    return worst;
}

static tempera_status check_format(sheet_reader *reader)
{
    const char *format = reader->def.format;
    if (!format || is_format(format))
        return TEMPERA_OK;
    report_error(reader->report, NO_PLACE, "'%.*s' is not a format",
                 quoted_size(format, strlen(format)), format);
    return report_hint(reader->report, "give an extension with no dot, such as png, svg or gif");
}

static tempera_status make_room(sheet_reader *reader)
{
    tempera_cube_sheet *sheet = reader->sheet;
    const table *cells = &reader->cells;
    size_t shared_count = reader->shared.option_count;
    sheet->count = (int32_t)cells->row_count;
    sheet->scenes = ARENA_NEW(&sheet->pool, const char *, cells->row_count);
    sheet->outputs = ARENA_NEW(&sheet->pool, const char *, cells->row_count);
    sheet->captions = ARENA_NEW(&sheet->pool, const char *, cells->row_count);
    sheet->algorithms = ARENA_NEW(&sheet->pool, const char *, cells->row_count);
    sheet->title_fits = ARENA_NEW(&sheet->pool, double, cells->row_count);
    sheet->title_size = 1;
    reader->keys = ARENA_NEW(&sheet->pool, const key_spec *, cells->column_count);
    reader->options =
        ARENA_NEW(&sheet->pool, const char *, 2 * (shared_count + cells->column_count));
    if (!sheet->scenes || !sheet->outputs || !sheet->captions || !sheet->algorithms ||
        !sheet->title_fits || !reader->keys || !reader->options)
        return TEMPERA_NO_MEMORY;
    if (reader->def.has_no_files)
        sheet->outputs = NULL;
    for (size_t i = 0; i < 2 * shared_count; i++)
        reader->options[i] = reader->shared.options[i];
    return TEMPERA_OK;
}

static tempera_status read_sheet(sheet_reader *reader)
{
    if (!reader->def.path)
        return report_error(reader->report, NO_PLACE, "a sheet needs a path");
    TRY(tempera_report_create(&reader->row_report));
    TRY(check_format(reader));
    TRY(file_read(reader->def.path, TABLE_LARGEST_FILE, NO_PLACE, &reader->file, reader->report));
    reader->source = (source_text){
        .name = reader->def.path, .text = buffer_text(&reader->file), .size = reader->file.size};
    TRY(table_read(&reader->source, is_column, &reader->sheet->pool, &reader->cells,
                   reader->report));
    TRY(make_room(reader));
    TRY(read_header(reader));
    return read_rows(reader);
}

tempera_status tempera_cube_sheet_read(const tempera_cube_sheet_def *def, tempera_cube_sheet **out,
                                       tempera_report *report)
{
    *out = NULL;
    sheet_reader reader = {.report = report, .name_column = NO_COLUMN};
    TRY(definition_read(&reader.def, sizeof reader.def, def, report));
    TRY(definition_read(&reader.shared, sizeof reader.shared, reader.def.shared, report));
    reader.sheet = calloc(1, sizeof *reader.sheet);
    TRY(status_of_memory(reader.sheet));
    reader.shared.struct_size = sizeof reader.shared;
    reader.sheet->style = reader.shared.style;
    tempera_status status = read_sheet(&reader);
    tempera_report_destroy(reader.row_report);
    buffer_free(&reader.file);
    buffer_free(&reader.text);
    if (status == TEMPERA_OK)
        *out = reader.sheet;
    else
        tempera_cube_sheet_destroy(reader.sheet);
    return status;
}

void tempera_cube_sheet_destroy(tempera_cube_sheet *sheet)
{
    if (sheet)
        arena_free(&sheet->pool);
    free(sheet);
}

static tempera_status load_row(void *user, int32_t index, tempera_scene **out,
                               tempera_report *report)
{
    const tempera_cube_sheet *sheet = user;
    buffer text = {0};
    buffer_append_text(&text, sheet->scenes[index]);
    if (sheet->title_fits[index] > 0 && sheet->title_size < 1)
        cube_write_title_size(&text, sheet->title_size);
    tempera_status status = buffer_status(&text);
    if (status == TEMPERA_OK)
        status = cube_figure_load_text(text.bytes, sheet->style, out, report);
    buffer_free(&text);
    return status;
}

void tempera_cube_sheet_describe(tempera_cube_sheet *sheet, tempera_batch_def *batch)
{
    batch->count = sheet->count;
    batch->load = load_row;
    batch->user = sheet;
    batch->outputs = sheet->outputs;
    batch->captions = sheet->captions;
    // A program built before batches had notes has no room for them.
    if (batch->struct_size >= offsetof(tempera_batch_def, notes) + sizeof batch->notes)
        batch->notes = sheet->algorithms;
}
