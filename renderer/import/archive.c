#include "renderer/import/archive.h"

#include <errno.h>
#include <zip.h>

#include "base/status.h"

enum {
    PIECE_SIZE = 1 << 15
};

/// libzip gives some failed allocations no code, and others that of "not a zip archive". So errno,
/// which each function here clears first, tells them from a broken file.
static tempera_status explain(const archive *opened, const char *what, zip_error_t *error)
{
    TRY(status_of_memory(errno != ENOMEM && zip_error_code_zip(error) != ZIP_ER_MEMORY));
    return report_error(opened->report, (source_place){.source = opened->file},
                        "cannot unpack %s: %s", what, zip_error_strerror(error));
}

tempera_status archive_open(archive *out, const source_text *file, size_t limit,
                            tempera_report *report)
{
    *out = (archive){.file = file, .report = report, .limit = limit};
    zip_error_t error;
    zip_error_init(&error);
    errno = 0;
    zip_source_t *source = file->text ? zip_source_buffer_create(file->text, file->size, 0, &error)
                                      : zip_source_file_create(file->name, 0, -1, &error);
    out->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    tempera_status status = out->zip ? TEMPERA_OK : explain(out, "the file", &error);
    if (!out->zip)
        zip_source_free(source);
    zip_error_fini(&error);
    return status;
}

void archive_close(archive *opened)
{
    if (opened->zip)
        zip_discard(opened->zip);
    opened->zip = NULL;
}

static tempera_status check_room(const archive *opened, uint64_t more)
{
    if (opened->unpacked <= opened->limit && more <= opened->limit - opened->unpacked)
        return TEMPERA_OK;
    return report_error(opened->report, (source_place){.source = opened->file},
                        "the file unpacks to more than the limit of %zu MiB", opened->limit >> 20);
}

size_t archive_count(const archive *opened)
{
    return (size_t)zip_get_num_entries(opened->zip, 0);
}

tempera_status archive_describe(archive *opened, size_t index, archive_entry *out)
{
    zip_stat_t about;
    *out = (archive_entry){.name = ""};
    errno = 0;
    if (zip_stat_index(opened->zip, index, 0, &about) != 0)
        return explain(opened, "the file", zip_get_error(opened->zip));
    *out = (archive_entry){about.name, index, about.size, about.comp_size,
                           about.comp_method == ZIP_CM_STORE &&
                               about.encryption_method == ZIP_EM_NONE};
    return TEMPERA_OK;
}

tempera_status archive_stream(archive *opened, const archive_entry *entry,
                              tempera_status (*take)(void *user, const char *bytes, size_t size),
                              void *user)
{
    TRY(check_room(opened, entry->size));
    errno = 0;
    zip_file_t *file = zip_fopen_index(opened->zip, entry->index, 0);
    if (!file)
        return explain(opened, entry->name, zip_get_error(opened->zip));
    tempera_status status = TEMPERA_OK;
    char piece[PIECE_SIZE];
    uint64_t left = entry->size;
    for (zip_int64_t size; status == TEMPERA_OK && (size = zip_fread(file, piece, sizeof piece));
         left -= (uint64_t)size)
        status = size < 0 ? explain(opened, entry->name, zip_file_get_error(file))
                 : (uint64_t)size > left
                     ? report_error(opened->report, (source_place){.source = opened->file},
                                    "%s is larger than the archive says", entry->name)
                     : take(user, piece, (size_t)size);
    opened->unpacked += entry->size;
    zip_fclose(file);
    return status;
}

static tempera_status append_piece(void *out, const char *bytes, size_t size)
{
    buffer_append(out, bytes, size);
    return buffer_status(out);
}

tempera_status archive_read(archive *opened, const char *name, buffer *out)
{
    errno = 0;
    zip_int64_t index = zip_name_locate(opened->zip, name, 0);
    index = index < 0 ? zip_name_locate(opened->zip, name, ZIP_FL_NOCASE) : index;
    if (index < 0)
        return explain(opened, name, zip_get_error(opened->zip));
    archive_entry entry;
    TRY(archive_describe(opened, (size_t)index, &entry));
    return archive_stream(opened, &entry, append_piece, out);
}
