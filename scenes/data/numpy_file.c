#include "scenes/data/numpy_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/status.h"
#include "renderer/import/archive.h"
#include "renderer/import/binary.h"
#include "scenes/data/npy.h"

#define LARGEST_UNPACKED ((size_t)4 << 30)

enum {
    MAX_ARRAYS = 65536,
    SMALL_ENTRY = 1 << 19,  ///< Entries up to so many bytes are loaded at once,
    EAGER_BYTES = 1 << 24,  ///< until they come to so many in all.
    LOCAL_HEADER_SIZE = 30, ///< Before an entry's name and extra field, whose sizes end it.
};

typedef struct {
    numpy_file *opened;
    archive package;
    arena *pool;
    tempera_report *report, *entry_report;
    uint64_t next_header; ///< Where the next entry starts, if they follow one another as NumPy
                          ///< writes them.
    size_t eager_bytes;
} npz_reader;

bool numpy_file_is_named(const char *path)
{
    return file_has_extension(path, "npy") || file_has_extension(path, "npz");
}

/// libzip does not tell where an entry's bytes are, so its local header is looked for (PKWARE's
/// APPNOTE, 4.3.7). Returns zero if that is not where it should be.
static uint64_t find_bytes(npz_reader *reader, const archive_entry *entry)
{
    char header[LOCAL_HEADER_SIZE + NAME_MAX];
    size_t name_size = strlen(entry->name);
    ssize_t got = pread(fileno(reader->opened->file), header, sizeof header,
                        (off_t)(reader->next_header & INT64_MAX));
    if (got < (ssize_t)(LOCAL_HEADER_SIZE + name_size) || memcmp(header, "PK\3\4", 4) != 0 ||
        binary_bits(header + LOCAL_HEADER_SIZE - 4, 2, false) != name_size ||
        memcmp(header + LOCAL_HEADER_SIZE, entry->name, name_size) != 0)
        return 0;
    uint64_t start = reader->next_header + LOCAL_HEADER_SIZE + name_size +
                     binary_bits(header + LOCAL_HEADER_SIZE - 2, 2, false);
    reader->next_header = start + entry->packed_size;
    return start;
}

static tempera_status write_piece(void *user, const char *bytes, size_t size)
{
    npz_reader *reader = user;
    FILE *unpacked = reader->opened->unpacked;
    if (unpacked && fwrite(bytes, 1, size, unpacked) == size && fflush(unpacked) == 0)
        return TEMPERA_OK;
    return report_system(reader->report, errno, "cannot unpack '%s' into a temporary file",
                         reader->package.file->name);
}

static tempera_status unpack_entry(npz_reader *reader, const archive_entry *entry,
                                   npy_source *source)
{
    numpy_file *opened = reader->opened;
    if (!opened->unpacked)
        opened->unpacked = tmpfile();
    TRY(write_piece(reader, "", 0));
    source->descriptor = fileno(opened->unpacked);
    source->offset = (uint64_t)ftello(opened->unpacked);
    TRY(archive_stream(&reader->package, entry, write_piece, reader));
    source->size = (uint64_t)ftello(opened->unpacked) - source->offset;
    return TEMPERA_OK;
}

/// What is wrong with one array is an error only if the scene uses it.
static tempera_status read_entry(npz_reader *reader, const archive_entry *entry, buffer *bytes,
                                 value *out)
{
    buffer_format(bytes, "%s/%s", reader->package.file->name, entry->name);
    npy_source source = {buffer_keep(bytes, reader->pool), NULL, fileno(reader->opened->file),
                         find_bytes(reader, entry), entry->size};
    TRY(status_of_memory(source.name));
    if (entry->size <= SMALL_ENTRY && reader->eager_bytes < EAGER_BYTES) {
        TRY(archive_read(&reader->package, entry->name, bytes));
        source.bytes = buffer_text(bytes);
        reader->eager_bytes += source.size = bytes->size;
    } else if (!entry->is_stored || !source.offset) {
        TRY(unpack_entry(reader, entry, &source));
    }
    tempera_report_clear(reader->entry_report);
    tempera_status status = npy_read(source, reader->pool, out, reader->entry_report);
    if (status == TEMPERA_BAD_INPUT)
        return value_make_error(reader->pool, reader->entry_report, out);
    report_merge(reader->report, reader->entry_report);
    return status;
}

static tempera_status read_entries(npz_reader *reader, value *out)
{
    size_t count = archive_count(&reader->package);
    if (count > MAX_ARRAYS)
        return report_error(reader->report, (source_place){.source = reader->package.file},
                            "more arrays than the limit of %d", MAX_ARRAYS);
    value_field *fields = ARENA_NEW(reader->pool, value_field, count);
    TRY(status_of_memory(fields));
    *out = value_record(fields, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        archive_entry entry;
        TRY(archive_describe(&reader->package, i, &entry));
        size_t size =
            strlen(entry.name) - (file_has_extension(entry.name, "npy") ? strlen(".npy") : 0);
        fields[i].name = arena_copy(reader->pool, entry.name, size);
        TRY(status_of_memory(fields[i].name));
        buffer bytes = {0};
        tempera_status status = read_entry(reader, &entry, &bytes, &fields[i].content);
        buffer_free(&bytes);
        TRY(status);
    }
    return TEMPERA_OK;
}

static tempera_status read_npz(numpy_file *opened, const char *path, arena *pool, value *out,
                               tempera_report *report)
{
    source_text file = {.name = path};
    npz_reader reader = {opened, .pool = pool, .report = report};
    TRY(tempera_report_create(&reader.entry_report));
    tempera_status status = archive_open(&reader.package, &file, LARGEST_UNPACKED, report);
    if (status == TEMPERA_OK)
        status = read_entries(&reader, out);
    archive_close(&reader.package);
    tempera_report_destroy(reader.entry_report);
    return status;
}

static bool is_loaded(value given)
{
    for (uint32_t i = 0; given.type == VALUE_RECORD && i < given.count; i++)
        if (!is_loaded(given.fields[i].content))
            return false;
    return given.type != VALUE_ARRAY;
}

tempera_status numpy_file_read(numpy_file *opened, const char *path, source_place named_at,
                               arena *pool, value *out, tempera_report *report)
{
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || !(opened->file = fopen(path, "rbe")))
        return report_error(report, named_at,
                            "cannot read '%s': it is missing, unreadable or no regular file", path);
    TRY(file_has_extension(path, "npz")
            ? read_npz(opened, path, pool, out, report)
            : npy_read((npy_source){path, NULL, fileno(opened->file), 0, (uint64_t)about.st_size},
                       pool, out, report));
    if (is_loaded(*out))
        numpy_file_close(opened);
    return TEMPERA_OK;
}

void numpy_file_close(numpy_file *opened)
{
    if (opened->file)
        fclose(opened->file);
    if (opened->unpacked)
        fclose(opened->unpacked);
    *opened = (numpy_file){0};
}
