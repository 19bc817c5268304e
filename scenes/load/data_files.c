// Reading the files that a scene names under `data`.
#include "scenes/data/data.h"
#include "scenes/data/numpy_file.h"
#include "scenes/load/inputs.h"
#include "scenes/load/values.h"
#include "scenes/load/variables.h"
#include "scenes/model/scene_keys.h"

enum {
    LARGEST_DATA_FILE = 64 << 20 ///< Of text.
};

static tempera_status read_options(const site *home, const char *name, const node *map,
                                   data_options *out)
{
    TRY(check_keys_known(map, name,
                         WORDS(data_file_key.name, data_encoding_key.name, data_decimal_key.name),
                         home->work->report));
    const node *encoding = node_find(map, data_encoding_key.name);
    if (encoding)
        TRY(values_word(home, encoding, data_encoding_key.name, &out->encoding));
    const node *decimal = node_find(map, data_decimal_key.name);
    if (decimal) {
        int choice = DECIMAL_POINT;
        TRY(values_choice(home, decimal, &data_decimal_key, &choice));
        out->decimal_mark = choice == DECIMAL_COMMA ? ',' : '.';
    }
    return node_find(map, data_file_key.name)
               ? TEMPERA_OK
               : report_error(home->work->report, map->place, "'%s' needs a 'file'", name);
}

static void close_arrays(void *opened)
{
    numpy_file_close(opened);
}

static tempera_status read_arrays(const site *home, const char *path, source_place place,
                                  value *out)
{
    numpy_file *opened = ARENA_NEW(site_pool(home), numpy_file, 1);
    TRY(status_of_memory(opened));
    TRY(inputs_on_release(home->work, close_arrays, opened));
    TRY(inputs_note(home->work, path));
    return numpy_file_read(opened, path, place, site_pool(home), out, home->work->report);
}

static tempera_status read_text(const site *home, const char *path, source_place place,
                                data_options options, value *out)
{
    buffer text = {0};
    tempera_status status = inputs_read(home->work, path, LARGEST_DATA_FILE, place, &text);
    if (status == TEMPERA_OK)
        status = data_parse((source_text){path, buffer_text(&text), text.size, 0}, options,
                            site_pool(home), out, home->work->report);
    buffer_free(&text);
    return status;
}

tempera_status data_file_compile(const site *home, const char *name, const node *written,
                                 const char *replacement, const expression **out)
{
    data_options options = {0};
    if (written->type == NODE_MAP)
        TRY(read_options(home, name, written, &options));
    const node *file = written->type == NODE_MAP ? node_find(written, data_file_key.name) : written;
    source_place place = replacement ? NO_PLACE : file->place;
    const char *path = NULL;
    if (replacement)
        path = inputs_path(home->work, "", replacement);
    else
        TRY(values_path(home, file, name, &path));
    TRY(status_of_memory(path));
    value read;
    TRY(numpy_file_is_named(path) ? read_arrays(home, path, place, &read)
                                  : read_text(home, path, place, options, &read));
    return expression_of_value(site_pool(home), read, place, out);
}
