#include "base/wrap.h"

#include <string.h>

#include "base/utf8.h"

enum {
    LINE_WIDTH = 80
};

static size_t last_line_length(const buffer *text)
{
    const char *end = buffer_text(text) + text->size, *start = end;
    while (start > buffer_text(text) && start[-1] != '\n')
        start--;
    return utf8_length(start, (size_t)(end - start));
}

void wrap_append(buffer *out, const char *text, size_t indent)
{
    size_t column = last_line_length(out);
    // A label that reaches the text's column has the line to itself.
    bool starts_line = column > 0 && column + 2 > indent;
    for (bool is_first = true; *text; is_first = false) {
        size_t size = strcspn(text, " \n"), length = utf8_length(text, size);
        if (starts_line || (!is_first && column + 1 + length > LINE_WIDTH)) {
            buffer_append_text(out, "\n");
            column = 0;
        }
        size_t gap = column < indent ? indent - column : column > 0;
        buffer_format(out, "%*s%.*s", (int)gap, "", (int)size, text);
        column += gap + length;
        starts_line = text[size] == '\n';
        if (starts_line)
            buffer_append_text(out, "\n");
        text += size + (text[size] != '\0');
    }
    buffer_append_text(out, "\n");
}
