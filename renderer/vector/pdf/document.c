// The file around the pages: numbered objects, the page tree and the cross-reference table.
#include <inttypes.h>
#include <string.h>

#include "base/fingerprint.h"
#include "base/random.h"
#include "base/status.h"
#include "renderer/vector/pdf/page.h"

enum {
    // The objects that are written last but must be known first.
    CATALOG = 1,
    PAGE_TREE,
    INFORMATION,

    MIN_SLOTS = 256, ///< Of the table of known objects; a power of two.
};

/// One call's output. The bytes that `out` held before it are not the file's to count.
typedef struct {
    pdf_document *document;
    pdf_objects *objects;
    buffer *out;
    size_t first_byte;
    buffer entries; ///< Of the object in hand, with true references.
} file_writer;

static uint64_t next_offset(const file_writer *writer)
{
    return writer->document->size + writer->out->size - writer->first_byte;
}

static void begin_object(file_writer *writer, uint32_t number)
{
    writer->document->offsets.items[number - 1] = next_offset(writer);
    buffer_format(writer->out, "%u 0 obj\n<<", number);
}

/// Returns its number, or zero if memory ran out.
static uint32_t write_object(file_writer *writer, const pdf_object *object)
{
    if (!ARRAY_PUSH(&writer->document->offsets, 0))
        return 0;
    uint32_t number = (uint32_t)writer->document->offsets.count;
    begin_object(writer, number);
    buffer_append_text(writer->out, buffer_text(&writer->entries));
    if (object->stream_size) {
        buffer_format(writer->out, "/Filter/FlateDecode/Length %zu>>\nstream\n",
                      object->stream_size);
        buffer_append(writer->out, writer->objects->bytes.bytes + object->stream,
                      object->stream_size);
    }
    buffer_append_text(writer->out, object->stream_size ? "\nendstream\nendobj\n" : ">>\nendobj\n");
    return number;
}

/// The slot that holds it, or else an empty one, by linear probing.
static pdf_known_object *slot_for(const pdf_document *document, const pdf_known_object *wanted)
{
    size_t mask = document->known.count - 1;
    for (size_t i = random_bits(&(random_stream){wanted->hashes[0]}) & mask;; i = (i + 1) & mask) {
        pdf_known_object *slot = &document->known.items[i];
        if (!slot->number || memcmp(slot->hashes, wanted->hashes, sizeof slot->hashes) == 0)
            return slot;
    }
}

/// Keeps the table under half full with so many more objects. False if memory ran out.
static bool make_room(pdf_document *document, size_t extra)
{
    size_t count = MIN_SLOTS;
    while (count < 2 * (document->offsets.count + extra))
        count *= 2;
    if (count <= document->known.count)
        return true;
    pdf_known_object *slots = calloc(count, sizeof *slots), *before = document->known.items;
    if (!slots)
        return false;
    size_t count_before = document->known.count;
    document->known.items = slots;
    document->known.count = document->known.capacity = count;
    for (size_t i = 0; i < count_before; i++)
        if (before[i].number)
            *slot_for(document, &before[i]) = before[i];
    free(before);
    return true;
}

static tempera_status write_shared(file_writer *writer, pdf_ref ref);

/// Writes all that the object refers to, then puts its own entries in `writer->entries`.
static tempera_status resolve(file_writer *writer, const pdf_object *object)
{
    const char *text = writer->objects->bytes.bytes + object->entries;
    for (const char *at = text; (at = strpbrk(at, PDF_REF_MARK));)
        TRY(write_shared(writer, (pdf_ref)strtoul(++at, NULL, 10)));
    buffer_clear(&writer->entries);
    for (const char *mark; (mark = strpbrk(text, PDF_REF_MARK));) {
        char *end;
        size_t ref = strtoul(mark + 1, &end, 10);
        buffer_format(&writer->entries, "%.*s%u 0 R", (int)(mark - text), text,
                      writer->objects->all.items[ref - 1].number);
        text = end;
    }
    buffer_append_text(&writer->entries, text);
    return buffer_status(&writer->entries);
}

/// Gives the object its number, and writes it unless an equal one is in the file.
static tempera_status write_shared(file_writer *writer, pdf_ref ref)
{
    pdf_object *object = &writer->objects->all.items[ref - 1];
    if (object->number)
        return TEMPERA_OK;
    TRY(resolve(writer, object));
    const char *entries = buffer_text(&writer->entries);
    const char *stream = writer->objects->bytes.bytes + object->stream;
    size_t size = writer->entries.size;
    pdf_known_object wanted = {
        .hashes = {fingerprint_add(fingerprint_of(entries, size), stream, object->stream_size),
                   hash_name(entries, size) ^ hash_name(stream, object->stream_size)}};
    pdf_known_object *slot = slot_for(writer->document, &wanted);
    if (!slot->number) {
        wanted.number = write_object(writer, object);
        *slot = wanted;
    }
    object->number = slot->number;
    return status_of_memory(object->number);
}

static tempera_status write_page(file_writer *writer, pdf_ref root)
{
    pdf_document *document = writer->document;
    if (!document->offsets.count) {
        // The second line tells programs that move files that this one is binary.
        buffer_append_text(writer->out, "%PDF-1.5\n%\xE2\xE3\xCF\xD3\n");
        TRY(status_of_memory(ARRAY_RESIZE(&document->offsets, INFORMATION)));
    }
    TRY(status_of_memory(make_room(document, writer->objects->all.count)));
    // A page is never shared: equal frames are still two pages.
    const pdf_object *page = &writer->objects->all.items[root - 1];
    TRY(resolve(writer, page));
    buffer_format(&writer->entries, "/Type/Page/Parent %d 0 R", PAGE_TREE);
    TRY(buffer_status(&writer->entries));
    uint32_t number = write_object(writer, page);
    return status_of_memory(number && ARRAY_PUSH(&document->pages, number));
}

tempera_status pdf_document_add(pdf_document *document, pdf_page *page, buffer *out)
{
    file_writer writer = {document, &page->objects, out, .first_byte = out->size};
    tempera_status status = write_page(&writer, page->root);
    document->size = next_offset(&writer);
    buffer_free(&writer.entries);
    return status == TEMPERA_OK ? buffer_status(out) : status;
}

tempera_status pdf_document_end(pdf_document *document, const char *title, buffer *out)
{
    file_writer writer = {document, .out = out, .first_byte = out->size};
    begin_object(&writer, CATALOG);
    buffer_format(out, "/Type/Catalog/Pages %d 0 R>>\nendobj\n", PAGE_TREE);
    begin_object(&writer, PAGE_TREE);
    buffer_format(out, "/Type/Pages/Count %zu/Kids[", document->pages.count);
    for (size_t i = 0; i < document->pages.count; i++)
        buffer_format(out, "%u 0 R\n", document->pages.items[i]);
    buffer_append_text(out, "]>>\nendobj\n");
    begin_object(&writer, INFORMATION);
    if (title && *title) {
        buffer_append_text(out, "/Title");
        pdf_append_text(out, title, strlen(title), true);
    }
    buffer_append_text(out, "/Producer(Tempera)>>\nendobj\n");

    uint64_t table = next_offset(&writer);
    size_t count = document->offsets.count;
    buffer_format(out, "xref\n0 %zu\n0000000000 65535 f \n", count + 1);
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%010" PRIu64 " 00000 n \n", document->offsets.items[i]);
    buffer_format(
        out, "trailer\n<</Size %zu/Root %d 0 R/Info %d 0 R>>\nstartxref\n%" PRIu64 "\n%%%%EOF\n",
        count + 1, CATALOG, INFORMATION, table);
    document->size = next_offset(&writer);
    return buffer_status(out);
}

void pdf_document_free(pdf_document *document)
{
    ARRAY_FREE(&document->offsets);
    ARRAY_FREE(&document->pages);
    ARRAY_FREE(&document->known);
}
