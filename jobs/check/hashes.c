#include "jobs/check/hashes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/compare.h"
#include "base/encoding.h"
#include "base/file_draft.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "base/utf8.h"
#include "renderer/image/pixels.h"

#define HEADER_WORD "tempera-hashes"

enum {
    FORMAT_VERSION = 1,
    HASH_DIGITS = 16,
};

pixel_hash pixel_hash_of(const bitmap *image)
{
    size_t size = bitmap_size(image);
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + size; pixel += 4)
        if (!pixel[3])
            memset(pixel, 0, 4);
    return (pixel_hash){fingerprint_of(image->pixels, size), image->width, image->height};
}

bool hashes_can_hold(const char *name)
{
    const char *end = name + strlen(name);
    for (const char *at = name; at < end;) {
        uint32_t character = utf8_next(&at, end);
        if (character < ' ' || character == UTF8_INVALID)
            return false;
    }
    return *name && *name != ' ' && end[-1] != ' ';
}

/// One line, without the space at its ends.
typedef struct {
    const source_text *source;
    const char *at, *end;
    uint32_t number;
    tempera_report *report;
} line_reader;

static source_place place_of(const line_reader *line)
{
    return source_place_at(line->source, (size_t)(line->at - line->source->text));
}

static bool skip_space(line_reader *line)
{
    const char *start = line->at;
    while (line->at < line->end && ascii_is_space(*line->at))
        line->at++;
    return line->at > start;
}

static bool skip_text(line_reader *line, const char *text)
{
    size_t size = strlen(text);
    bool is_there = (size_t)(line->end - line->at) >= size && ascii_spells(line->at, size, text);
    line->at += is_there ? size : 0;
    return is_there;
}

static bool read_count(line_reader *line, int32_t *out)
{
    for (*out = 0; line->at < line->end && ascii_is_digit(*line->at); line->at++) {
        if (*out >= INT32_MAX / 10)
            return false;
        *out = *out * 10 + (*line->at - '0');
    }
    return *out > 0;
}

static bool read_bits(line_reader *line, uint64_t *out)
{
    for (int i = 0; i < HASH_DIGITS; i++, line->at++) {
        if (line->at == line->end || ascii_hex_digit(*line->at) < 0)
            return false;
        *out = *out << 4 | (uint64_t)ascii_hex_digit(*line->at);
    }
    return true;
}

static tempera_status read_header(line_reader *line)
{
    int32_t version;
    line_reader start = *line;
    if (!skip_text(line, HEADER_WORD) || !skip_space(line) || !read_count(line, &version) ||
        line->at < line->end) {
        report_error(line->report, place_of(&start), "this is not a file of pixel hashes");
        return report_hint(line->report, "its first line would be '" HEADER_WORD " %d'",
                           FORMAT_VERSION);
    }
    if (version <= FORMAT_VERSION)
        return TEMPERA_OK;
    report_error(line->report, place_of(&start),
                 "these hashes are of version %d, and this Tempera reads version %d", version,
                 FORMAT_VERSION);
    return report_hint(line->report, "use a newer Tempera");
}

static tempera_status refuse_entry(const line_reader *line, const char *wanted)
{
    report_error(line->report, place_of(line), "expected %s", wanted);
    return report_hint(line->report, "correct the line, or delete it and run check with --update");
}

static tempera_status read_entry(line_reader *line, hash_file *out)
{
    hash_entry entry = {.line = line->number};
    if (!read_bits(line, &entry.hash.bits) || !skip_space(line))
        return refuse_entry(line, "a hash of 16 hexadecimal digits, then a size and a name");
    if (!read_count(line, &entry.hash.width) || !skip_text(line, "x") ||
        !read_count(line, &entry.hash.height) || !skip_space(line))
        return refuse_entry(line, "a size such as 640x480, then a name");
    entry.path = arena_copy(&out->pool, line->at, (size_t)(line->end - line->at));
    TRY(status_of_memory(entry.path));
    if (!strchr(entry.path, '/'))
        return refuse_entry(line, "a name such as intro/frame_0000.png");
    return status_of_memory(ARRAY_PUSH(&out->entries, entry));
}

/// Moves `line` to the line at *cursor, and *cursor past it. LF, CRLF and CR each end a line.
static void take_line(line_reader *line, const char **cursor)
{
    const char *at = *cursor, *end = line->source->text + line->source->size;
    for (line->at = at; at < end && *at != '\n' && *at != '\r';)
        at++;
    line->end = at;
    line->number++;
    *cursor = at == end ? end : at + 1 + (at + 1 < end && at[0] == '\r' && at[1] == '\n');
    skip_space(line);
    while (line->end > line->at && ascii_is_space(line->end[-1]))
        line->end--;
}

static int compare_names(const void *left, const void *right)
{
    const hash_entry *a = left, *b = right;
    size_t a_folder = file_folder_size(a->path) - 1;
    size_t b_folder = file_folder_size(b->path) - 1;
    int order = memcmp(a->path, b->path, a_folder < b_folder ? a_folder : b_folder);
    order = order ? order : COMPARE(a_folder, b_folder);
    return order ? order : strcmp(a->path, b->path);
}

static int compare_entries(const void *left, const void *right)
{
    const hash_entry *a = left, *b = right;
    int order = compare_names(a, b);
    return order ? order : COMPARE(a->line, b->line);
}

static void sort_entries(hash_file *file)
{
    ARRAY_SORT(&file->entries, compare_entries);
}

static tempera_status refuse_repeats(const hash_file *file, const source_text *source,
                                     tempera_report *report)
{
    for (size_t i = 1; i < file->entries.count; i++) {
        const hash_entry *entry = &file->entries.items[i];
        if (compare_names(entry - 1, entry) != 0)
            continue;
        report_error(report, (source_place){source, entry->line, 1},
                     "this frame has a hash already, on line %u", entry[-1].line);
        return report_hint(report, "delete one of the two lines");
    }
    return TEMPERA_OK;
}

tempera_status hashes_parse(source_text source, hash_file *out, tempera_report *report)
{
    TRY(source_decode(&source, NULL, &out->pool, report));
    TRY(source_check_utf8(&source, report));
    line_reader line = {.source = &source, .report = report};
    bool has_header = false;
    for (const char *cursor = source.text; cursor < source.text + source.size;) {
        take_line(&line, &cursor);
        if (line.at == line.end)
            continue;
        if (*line.at == '#') {
            buffer_format(&out->comments, "%.*s\n", (int)(line.end - line.at), line.at);
            continue;
        }
        TRY(has_header ? read_entry(&line, out) : read_header(&line));
        has_header = true;
    }
    TRY(buffer_status(&out->comments));
    sort_entries(out);
    return refuse_repeats(out, &source, report);
}

tempera_status hashes_read(const char *path, hash_file *out, tempera_report *report)
{
    buffer text = {0};
    tempera_status status = file_read(path, HASHES_LARGEST_FILE, NO_PLACE, &text, report);
    source_text source = {.name = path, .text = buffer_text(&text), .size = text.size};
    if (status == TEMPERA_OK)
        status = hashes_parse(source, out, report);
    buffer_free(&text);
    return status;
}

const hash_entry *hashes_find(const hash_file *file, const char *path)
{
    hash_entry wanted = {.path = path};
    if (!file->entries.count)
        return NULL;
    return bsearch(&wanted, file->entries.items, file->entries.count, sizeof wanted, compare_names);
}

tempera_status hashes_add(hash_file *file, const char *subject_name, const char *name,
                          pixel_hash hash)
{
    size_t size = strlen(subject_name) + strlen(name) + sizeof "/";
    char *path = ARENA_NEW(&file->pool, char, size);
    TRY(status_of_memory(path));
    snprintf(path, size, "%s/%s", subject_name, name);
    return status_of_memory(ARRAY_PUSH(&file->entries, (hash_entry){.path = path, .hash = hash}));
}

void hashes_format(hash_file *file, buffer *out)
{
    sort_entries(file);
    buffer_format(out, HEADER_WORD " %d\n%s", FORMAT_VERSION, buffer_text(&file->comments));
    for (size_t i = 0; i < file->entries.count; i++) {
        const hash_entry *entry = &file->entries.items[i];
        buffer_format(out, "%016" PRIx64 " %dx%d %s\n", entry->hash.bits, entry->hash.width,
                      entry->hash.height, entry->path);
    }
}

tempera_status hashes_write(hash_file *file, const char *path, tempera_report *report)
{
    buffer text = {0};
    hashes_format(file, &text);
    if (text.size <= HASHES_LARGEST_FILE)
        return file_write_buffer(path, &text, report);
    buffer_free(&text);
    report_error(report, NO_PLACE, "'%s' would be larger than the limit of %d MiB", path,
                 HASHES_LARGEST_FILE >> 20);
    return report_hint(report, "check fewer frames with --every, or use several files");
}

void hashes_free(hash_file *file)
{
    arena_free(&file->pool);
    ARRAY_FREE(&file->entries);
    buffer_free(&file->comments);
}
