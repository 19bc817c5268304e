#include "base/utf8.h"

#include <string.h>

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATES_END = 0xE000,
};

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
    bool surrogate = character >= HIGH_SURROGATES && character < SURROGATES_END;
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

bool utf16_is_marked(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

static uint32_t utf16_unit(const char *text, size_t offset)
{
    bool is_big_endian = (uint8_t)text[0] == 0xFE;
    uint32_t first = (uint8_t)text[offset], second = (uint8_t)text[offset + 1];
    return is_big_endian ? first << 8 | second : second << 8 | first;
}

bool utf8_from_utf16(const char *text, size_t size, char *out, size_t *written)
{
    *written = 0;
    for (size_t at = 2; at + 2 <= size; at += 2) {
        uint32_t character = utf16_unit(text, at);
        if (character >= HIGH_SURROGATES && character < SURROGATES_END) {
            at += 2;
            uint32_t low = at + 2 <= size ? utf16_unit(text, at) : 0;
            if (character >= LOW_SURROGATES || low < LOW_SURROGATES || low >= SURROGATES_END)
                return false;
            character = 0x10000 + ((character - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
        }
        *written += utf8_write(character, out + *written);
    }
    return size % 2 == 0;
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
