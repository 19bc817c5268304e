#include "renderer/import/xml.h"

#include <errno.h>
#include <expat.h>
#include <string.h>

#include "base/status.h"

/// Expat puts it between a namespace and a name; neither can hold it.
#define SEPARATOR '\n'

enum {
    PIECE_SIZE = 1 << 24 ///< Expat copies what it is given, so a large file goes in by pieces.
};

typedef struct {
    XML_Parser parser;
    const source_text *source;
    const xml_handlers *handlers;
    void *user;
    tempera_status status;
} xml_reader;

static source_place current_place(const xml_reader *reader)
{
    return (source_place){reader->source, (uint32_t)XML_GetCurrentLineNumber(reader->parser),
                          (uint32_t)XML_GetCurrentColumnNumber(reader->parser) + 1};
}

static void note(xml_reader *reader, tempera_status status)
{
    reader->status = status;
    if (status != TEMPERA_OK)
        XML_StopParser(reader->parser, XML_FALSE);
}

// Expat may still call a handler or two after it has been stopped.

static void on_open(void *user, const char *name, const char **attributes)
{
    xml_reader *reader = user;
    const char *local = xml_local_name(name);
    xml_element element = {name, local > name ? (size_t)(local - name) - 1 : 0, local, attributes,
                           current_place(reader)};
    if (reader->status == TEMPERA_OK && reader->handlers->open)
        note(reader, reader->handlers->open(reader->user, &element));
}

static void on_close(void *user, const char *name)
{
    (void)name;
    xml_reader *reader = user;
    if (reader->status == TEMPERA_OK && reader->handlers->close)
        note(reader, reader->handlers->close(reader->user));
}

static void on_text(void *user, const char *text, int size)
{
    xml_reader *reader = user;
    if (reader->status == TEMPERA_OK && reader->handlers->text)
        note(reader, reader->handlers->text(reader->user, text, (size_t)size));
}

static void on_prefix(void *user, const char *prefix, const char *space)
{
    xml_reader *reader = user;
    if (reader->status == TEMPERA_OK && reader->handlers->declare_prefix && prefix && space)
        note(reader, reader->handlers->declare_prefix(reader->user, prefix, space));
}

static tempera_status feed(xml_reader *reader, tempera_report *report)
{
    const source_text *source = reader->source;
    for (size_t at = 0;; at += PIECE_SIZE) {
        bool is_last = source->size - at <= PIECE_SIZE;
        int size = is_last ? (int)(source->size - at) : PIECE_SIZE;
        errno = 0;
        if (XML_Parse(reader->parser, source->text + at, size, is_last) != XML_STATUS_OK)
            break;
        if (is_last)
            return TEMPERA_OK;
    }
    TRY(reader->status);
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    // Expat calls a prefix that it had no memory for unbound.
    TRY(status_of_memory(error != XML_ERROR_NO_MEMORY && errno != ENOMEM));
    return report_error(report, current_place(reader), "this is not valid XML: %s",
                        XML_ErrorString(error));
}

tempera_status xml_parse(const source_text *source, const xml_handlers *handlers, void *user,
                         tempera_report *report)
{
    xml_reader reader = {XML_ParserCreateNS(NULL, SEPARATOR), source, handlers, user, TEMPERA_OK};
    TRY(status_of_memory(reader.parser));
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartNamespaceDeclHandler(reader.parser, on_prefix);
    tempera_status status = feed(&reader, report);
    XML_ParserFree(reader.parser);
    return status;
}

bool xml_is_in(const xml_element *element, const char *space)
{
    return strlen(space) == element->space_size &&
           memcmp(element->space, space, element->space_size) == 0;
}

const char *xml_local_name(const char *name)
{
    const char *separator = strrchr(name, SEPARATOR);
    return separator ? separator + 1 : name;
}

const char *xml_attribute(const xml_element *element, const char *name)
{
    for (const char *const *at = element->attributes; *at; at += 2)
        if (strcmp(xml_local_name(*at), name) == 0)
            return at[1];
    return NULL;
}
