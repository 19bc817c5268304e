// Characters in UTF-8 text, and letter case in ASCII, with no reference to the locale. What is not
// inline here needs utf8proc, and so is left out of libtempera-collision.a.
#pragma once
#include <string.h>

#include "base/report.h"

enum {
    UTF8_LONGEST = 4,
    UTF8_INVALID = 0xFFFD,
};

/// The character at *cursor, which must be before `end`; moves past it. A byte that starts no
/// character reads as UTF8_INVALID.
uint32_t utf8_next(const char **cursor, const char *end);

/// Returns the number of bytes written.
size_t utf8_write(uint32_t character, char bytes[UTF8_LONGEST]);
size_t utf8_length(const char *text, size_t size);

/// The bytes before the first that is no part of a character.
size_t utf8_valid_size(const char *text, size_t size);

/// Bad input, at the first such byte.
tempera_status source_check_utf8(const source_text *source, tempera_report *report);

/// Whether the byte is one of a character's after its first.
static inline bool utf8_continues(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/// The bytes of a byte order mark at the start of the text: 3 or 0.
static inline size_t utf8_mark_size(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\uFEFF", 3) == 0 ? 3 : 0;
}

/// Whether the text starts with UTF-16's byte order mark, of either order.
static inline bool utf16_is_marked(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

static inline char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool ascii_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline bool ascii_is_letter(char letter)
{
    return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z';
}

static inline bool ascii_is_space(char letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// LF, CRLF and a lone CR each end one line.
static inline bool ascii_ends_line(const char *at, const char *end)
{
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

/// From 0 to 15, or -1 for any other character.
static inline int ascii_hex_digit(char letter)
{
    int lower = (uint8_t)ascii_lower(letter);
    return ascii_is_digit(letter)         ? lower - '0'
           : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10
                                          : -1;
}

/// Whether the `size` bytes of `text` spell `word` in any letter case.
static inline bool ascii_spells(const char *text, size_t size, const char *word)
{
    if (strlen(word) != size)
        return false;
    for (size_t i = 0; i < size; i++)
        if (ascii_lower(text[i]) != ascii_lower(word[i]))
            return false;
    return true;
}

/// The same for a whole string.
static inline bool ascii_equal(const char *text, const char *word)
{
    return ascii_spells(text, strlen(text), word);
}
