#include "base/encoding.h"

#include <iconv.h>
#include <string.h>

#include "base/status.h"
#include "base/utf8.h"

bool encoding_append(buffer *out, const char *encoding, const char *bytes, size_t size,
                     size_t *used)
{
    *used = 0;
    // To iconv, an empty name means the locale's encoding.
    iconv_t converter = iconv_open("UTF-8", *encoding ? encoding : "?");
    if ((intptr_t)converter == -1)
        return false;
    // iconv does not write through its input, though its type says that it may.
    union {
        const char *given;
        char *taken;
    } next = {bytes};
    size_t left = size, capacity = UTF8_LONGEST * size, room = capacity;
    char *into = buffer_reserve(out, capacity);
    if (into) {
        iconv(converter, &next.taken, &left, &into, &room);
        iconv(converter, NULL, NULL, &into, &room);
        buffer_commit(out, capacity - room);
        *used = size - left;
    }
    iconv_close(converter);
    return true;
}

static tempera_status convert(source_text *source, const char *encoding, arena *pool,
                              tempera_report *report)
{
    buffer text = {0};
    size_t used, size = source->size;
    bool is_known = encoding_append(&text, encoding, source->text, size, &used);
    size_t kept_size = text.size;
    const char *kept = buffer_keep(&text, pool);
    source->text = kept ? kept : "";
    source->size = kept ? kept_size : 0;
    TRY(status_of_memory(kept));
    if (!is_known) {
        report_error(report, NO_PLACE, "'%s' cannot be read in the unknown encoding '%s'",
                     source->name, encoding);
        return report_hint(report, "use a name that `iconv -l` lists, such as windows-1252");
    }
    return used == size ? TEMPERA_OK
                        : report_error(report, source_place_at(source, source->size),
                                       "the file's %s is broken here", encoding);
}

tempera_status source_decode(source_text *source, const char *encoding, arena *pool,
                             tempera_report *report)
{
    // A byte order mark is surer than a name, which may date from before the file was saved again.
    if (utf16_is_marked(source->text, source->size))
        encoding = "UTF-16";
    if (encoding && !utf8_mark_size(source->text, source->size))
        TRY(convert(source, encoding, pool, report));
    size_t mark = utf8_mark_size(source->text, source->size);
    source->text += mark;
    source->size -= mark;
    const char *zero = memchr(source->text, 0, source->size);
    if (!zero)
        return TEMPERA_OK;
    report_error(report, source_place_at(source, (size_t)(zero - source->text)),
                 "the file holds a zero byte");
    return report_hint(report, "save it as UTF-8 text");
}
