#include "scenes/items/cube/puzzle/reader.h"

#include <limits.h>
#include <utf8proc.h>

#include "base/utf8.h"

static source_place locate_in_source(const void *origin, const char *byte)
{
    const source_text *source = origin;
    return source_place_at(source, (size_t)(byte - source->text));
}

cube_reader cube_reader_of(const source_text *source, tempera_report *report)
{
    return (cube_reader){source->text, source->text + source->size, report, locate_in_source,
                         source};
}

bool cube_is_invisible(uint32_t character)
{
    return utf8proc_get_property((utf8proc_int32_t)character)->ignorable;
}

uint32_t cube_peek(cube_reader *reader)
{
    while (reader->at < reader->end) {
        const char *next = reader->at;
        uint32_t character = utf8_next(&next, reader->end);
        if (!cube_is_invisible(character))
            return character;
        reader->at = next;
    }
    return CUBE_END;
}

void cube_advance(cube_reader *reader)
{
    if (cube_peek(reader) != CUBE_END)
        utf8_next(&reader->at, reader->end);
}

bool cube_take(cube_reader *reader, const char *word)
{
    cube_reader ahead = *reader;
    for (; *word; word++) {
        if (cube_peek(&ahead) != (uint32_t)*word)
            return false;
        cube_advance(&ahead);
    }
    *reader = ahead;
    return true;
}

bool cube_take_number(cube_reader *reader, int *out)
{
    int number = -1;
    for (uint32_t digit; (digit = cube_peek(reader) - '0') <= 9; cube_advance(reader))
        number = number < 0               ? (int)digit
                 : number >= INT_MAX / 10 ? INT_MAX
                                          : number * 10 + (int)digit;
    if (number >= 0)
        *out = number;
    return number >= 0;
}

bool cube_is_space(uint32_t character)
{
    if (character < 0x80)
        return ascii_is_space((char)character);
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || character == 0x85; // Next line.
}

void cube_skip_spaces(cube_reader *reader)
{
    while (cube_is_space(cube_peek(reader)))
        cube_advance(reader);
}

bool cube_at_entry_end(cube_reader *reader)
{
    uint32_t next = cube_peek(reader);
    return next == CUBE_END || next == ',' || cube_is_space(next);
}

bool cube_next_entry(cube_reader *reader)
{
    while (cube_peek(reader) != CUBE_END && cube_at_entry_end(reader))
        cube_advance(reader);
    return cube_peek(reader) != CUBE_END;
}

tempera_status cube_expected(cube_reader *reader, const char *wanted)
{
    uint32_t found = cube_peek(reader);
    source_place place = cube_place(reader, reader->at);
    if (found == CUBE_END)
        return report_error(reader->report, place, "expected %s, but the text ends", wanted);
    if (found < ' ' || (found >= 0x7F && found < 0xA0))
        return report_error(reader->report, place, "expected %s, not U+%04X", wanted, found);
    char bytes[UTF8_LONGEST];
    int size = (int)utf8_write(found, bytes);
    return report_error(reader->report, place, "expected %s, not '%.*s'", wanted, size, bytes);
}
