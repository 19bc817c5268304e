#include "renderer/import/uri.h"

#include "base/utf8.h"

bool uri_is_absolute(const char *uri)
{
    // One letter and a colon is a drive of Windows.
    size_t size = strcspn(uri, ":/\\");
    return (size > 1 && uri[size] == ':') || strncmp(uri, "//", 2) == 0;
}

bool uri_holds_data(const char *uri)
{
    return ascii_spells(uri, strcspn(uri, ":"), "data") && uri[4] == ':';
}

void uri_append_decoded(buffer *out, const char *uri)
{
    for (; *uri; uri++) {
        char byte = *uri;
        if (byte == '%' && ascii_hex_digit(uri[1]) >= 0 && ascii_hex_digit(uri[2]) >= 0) {
            byte = (char)(ascii_hex_digit(uri[1]) << 4 | ascii_hex_digit(uri[2]));
            uri += 2;
        }
        buffer_append(out, &byte, 1);
    }
}

/// RFC 4648; -1 for a character that is no digit.
static int base64_digit(char letter)
{
    return letter >= 'A' && letter <= 'Z'   ? letter - 'A'
           : letter >= 'a' && letter <= 'z' ? letter - 'a' + 26
           : ascii_is_digit(letter)         ? letter - '0' + 52
           : letter == '+'                  ? 62
           : letter == '/'                  ? 63
                                            : -1;
}

static bool append_base64(buffer *out, const char *text)
{
    char *room = buffer_reserve(out, strlen(text));
    if (!room)
        return true;
    size_t size = 0;
    for (uint32_t bits = 0, bit_count = 0; *text && *text != '='; text++) {
        if (ascii_is_space(*text))
            continue;
        int digit = base64_digit(*text);
        if (digit < 0)
            return false;
        bits = (bits << 6 | (uint32_t)digit) & 0xFFFF;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            room[size++] = (char)(bits >> bit_count);
        }
    }
    buffer_commit(out, size);
    return true;
}

bool uri_append_data(buffer *out, const char *uri)
{
    static const char label[] = ";base64";
    const char *comma = strchr(uri, ',');
    size_t size = sizeof label - 1;
    if (comma && (size_t)(comma - uri) >= size && ascii_spells(comma - size, size, label))
        return append_base64(out, comma + 1);
    if (comma)
        uri_append_decoded(out, comma + 1);
    return comma;
}
