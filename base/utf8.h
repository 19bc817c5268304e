// Characters in UTF-8 text, and letter case in ASCII, with no reference to the locale.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

/// The bytes of a byte order mark at the start of the text: 3 or 0.
size_t utf8_mark_size(const char *text, size_t size);

/// Whether the text starts with UTF-16's byte order mark, of either order.
bool utf16_is_marked(const char *text, size_t size);

/// Converts UTF-16 that starts with its byte order mark, which is dropped. `out` needs room for
/// twice `size` bytes. False if the text is broken; *written then tells how far it got.
bool utf8_from_utf16(const char *text, size_t size, char *out, size_t *written);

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
bool ascii_spells(const char *text, size_t size, const char *word);
