#include "base/utf8.h"

#include <string.h>

uint32_t utf8_next(const char **cursor, const char *end)
{
    static const uint32_t least[UTF8_LONGEST] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t) * (*cursor)++;
    if (lead < 0x80)
        return lead;
    ptrdiff_t following = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (!following || lead > 0xF4 || end - *cursor < following)
        return UTF8_INVALID;
    uint32_t character = lead & (0x3Fu >> following);
    for (ptrdiff_t i = 0; i < following; i++) {
        uint8_t byte = (uint8_t)(*cursor)[i];
        if ((byte & 0xC0) != 0x80)
            return UTF8_INVALID;
        character = character << 6 | (byte & 0x3Fu);
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least[following] || character > 0x10FFFF || surrogate)
        return UTF8_INVALID;
    *cursor += following;
    return character;
}

size_t utf8_write(uint32_t character, char bytes[UTF8_LONGEST])
{
    static const uint8_t lead[UTF8_LONGEST] = {0, 0xC0, 0xE0, 0xF0};
    size_t following = character >= 0x10000 ? 3 : character >= 0x800 ? 2 : character >= 0x80;
    for (size_t i = following; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(lead[following] | character);
    return following + 1;
}

size_t utf8_length(const char *text, size_t size)
{
    size_t length = 0;
    for (const char *end = text + size; text < end; length++)
        utf8_next(&text, end);
    return length;
}

size_t utf8_mark_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\uFEFF", 3) == 0 ? 3 : 0;
}

bool ascii_spells(const char *text, size_t size, const char *word)
{
    if (strlen(word) != size)
        return false;
    for (size_t i = 0; i < size; i++)
        if (ascii_lower(text[i]) != ascii_lower(word[i]))
            return false;
    return true;
}
