// A cursor over something that the user wrote about a cube, which can point at any character.
#pragma once
#include "base/report.h"
#include "scenes/items/cube/puzzle/stickers.h"

enum {
    CUBE_END = 0x110000, ///< No character: the text has ended.
};

typedef struct {
    const char *at, *end;
    tempera_report *report;
    /// The place of a byte of the text, in whatever the user wrote it in.
    source_place (*locate)(const void *origin, const char *byte);
    const void *origin;
} cube_reader;

/// For a text that stands alone. `source` must outlive the reader.
cube_reader cube_reader_of(const source_text *source, tempera_report *report);

static inline source_place cube_place(const cube_reader *reader, const char *byte)
{
    return reader->locate(reader->origin, byte);
}

/// The next character. Invisible ones, which come along when text is pasted, are passed over.
uint32_t cube_peek(cube_reader *reader);
void cube_advance(cube_reader *reader);

/// Moves past the next characters if they spell `word`, which is in ASCII.
bool cube_take(cube_reader *reader, const char *word);

/// False if no digit is next. A number too large for an int reads as INT_MAX.
bool cube_take_number(cube_reader *reader, int *out);

/// What Unicode calls default ignorable: soft hyphens, joiners, marks of direction and the like.
bool cube_is_invisible(uint32_t character);
bool cube_is_space(uint32_t character);
void cube_skip_spaces(cube_reader *reader);

/// Passes the spaces and commas between the entries of a list; false at the list's end.
bool cube_next_entry(cube_reader *reader);
bool cube_at_entry_end(cube_reader *reader);

/// Reports "expected WANTED, not 'c'" at the next character.
tempera_status cube_expected(cube_reader *reader, const char *wanted);

// Names for pieces and stickers: UFR is a piece, U0 a sticker, U0-2 a run of them, U* a whole face.

typedef struct {
    cube_face face;      ///< That of the first letter.
    cube_face_set piece; ///< Zero if it names stickers by number.
    int first, last;     ///< Its numbered stickers; for a piece, both are its middle one on `face`.
} cube_name;

/// Reads a piece or one sticker, and with `allows_many` a run or a face too. On a large cube, UF is
/// the whole edge and U the whole centre.
tempera_status cube_read_name(cube_reader *reader, int layers, bool allows_many, cube_name *out);
