#include "scenes/items/cube/request/visualcube_values.h"

#include <stdio.h>
#include <string.h>

#include "base/color_names.h"
#include "base/number.h"
#include "base/utf8.h"
#include "scenes/items/cube/puzzle/notation.h"

static const struct {
    char letter;
    const char *name, *color;
} palette[] = {
    {'n', "black", "#000000"},
    {'d', "dgrey", "#404040"},
    {'l', "grey", "#808080"},
    {'s', "silver", "#bfbfbf"},
    {'w', "white", "#ffffff"},
    {'y', "yellow", "#fefe00"},
    {'r', "red", "#ee0000"},
    {'o', "orange", "#ffa100"},
    {'b', "blue", "#0000f2"},
    {'g', "green", "#00d800"},
    {'m', "purple", "#a83dd9"},
    {'p', "pink", "#f33d7b"},
    {'t', "transparent", "transparent"},
};

bool visualcube_append_turns(buffer *out, const char *at)
{
    const double max_degrees = 1e6; // Which %g still writes in full.
    bool is_clean = true;
    while (*at) {
        char axis = ascii_lower(*at++);
        double degrees = 0;
        size_t size =
            strchr("xyz", axis) ? number_parse(at, strspn(at, "-0123456789."), &degrees) : 0;
        if (size && fabs(degrees) <= max_degrees)
            buffer_format(out, "%s%c: %g", out->size ? ", " : "[", axis, 0 - degrees);
        else
            is_clean &= axis == ' ';
        at += size;
    }
    return is_clean;
}

static bool is_among(const char *characters, uint32_t character)
{
    return character && character < 0x80 && strchr(characters, (int)character);
}

void visualcube_append_moves(buffer *out, const char *text)
{
    int layers = 0;
    bool takes_w = false, takes_count = false, takes_prime = false;
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        uint32_t next = utf8_next(&at, end);
        if (is_among("URFDLBurfdlbMESxyz", next)) {
            buffer_append_text(out, out->size ? " " : "");
            if (layers && is_among("URFDLBurfdlb", next))
                buffer_format(out, "%d", layers);
            buffer_format(out, "%c", (char)next);
            takes_w = is_among("URFDLB", next);
            takes_count = takes_prime = true;
            layers = 0;
        } else if (next == 'w' && takes_w) {
            buffer_append_text(out, "w");
            takes_w = false;
        } else if (cube_is_prime(next) && takes_prime) {
            buffer_append_text(out, "'");
            takes_w = takes_prime = false;
        } else if (is_among("23456789", next)) {
            int count = (int)(next - '0');
            if (takes_count)
                buffer_format(out, "%d", count);
            layers = takes_count ? 0 : count;
            takes_w = takes_count = false;
        } else if (next == ' ') {
            takes_w = takes_count = takes_prime = false;
            layers = 0;
        }
    }
}

bool visualcube_append_color(buffer *out, const char *word, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(palette); i++) {
        if (size == 1 ? ascii_lower(*word) == palette[i].letter
                      : ascii_spells(word, size, palette[i].name)) {
            buffer_append_text(out, palette[i].color);
            return true;
        }
    }
    char digits[8] = "#";
    tempera_color unused;
    size_t hash = size && *word == '#';
    if (size - hash != 3 && size - hash != 6)
        return false;
    memcpy(digits + 1, word + hash, size - hash);
    bool is_color = color_parse(digits, strlen(digits), &unused);
    buffer_append_text(out, is_color ? digits : "");
    return is_color;
}

bool visualcube_append_scheme(buffer *out, const char *at)
{
    bool is_list = strchr(at, ','), is_good = true;
    for (int face = 0; face < CUBE_FACES && is_good; face++) {
        size_t size = is_list ? strcspn(at, ", ") : *at != 0;
        buffer_append_text(out, face ? ", " : "");
        is_good = visualcube_append_color(out, at, size);
        at += size + strspn(at + size, ", ");
    }
    return is_good && !*at;
}

/// Appends the stickers that the text names, such as U0U2, if there are two or three. Returns
/// whether it holds nothing else.
static bool append_route(buffer *out, const char *text, size_t size, int layers)
{
    char route[sizeof "U1088U1088U1088"] = "";
    size_t used = 0, count = 0;
    for (cube_reader rest = {.at = text, .end = text + size}; cube_peek(&rest) != CUBE_END;) {
        const char *start = rest.at;
        bool is_face = cube_face_of_letter(cube_peek(&rest)) != CUBE_FACES;
        int number;
        cube_advance(&rest);
        if (is_face && cube_take_number(&rest, &number) && number < layers * layers && count < 3) {
            snprintf(route + strlen(route), sizeof route - strlen(route), "%c%d", *start, number);
            used += (size_t)(rest.at - start);
            count++;
        }
    }
    if (count >= 2)
        buffer_format(out, "%s%s", out->size ? ", " : "", route);
    return count >= 2 && used == size;
}

/// Appends one arrow from *cursor, if it has a route, and returns whether nothing was left out.
static bool append_arrow(buffer *out, const char **cursor, int layers)
{
    const char *at = *cursor;
    size_t size = strcspn(at, ", -"), size_before = out->size;
    bool is_clean = append_route(out, at, size, layers), has_route = out->size > size_before;
    buffer_append_text(out, has_route ? "-s10" : ""); // Any later scale replaces it.
    for (at += size; *at == '-'; at += size) {
        size = strcspn(++at, ", -");
        buffer option = {0};
        if (size > 1 && strchr("si", *at) && strspn(at + 1, "0123456789") == size - 1)
            buffer_append(&option, at, size);
        else
            is_clean &= visualcube_append_color(&option, at, size);
        if (has_route && option.size)
            buffer_format(out, "-%s", option.bytes);
        out->failed |= option.failed;
        buffer_free(&option);
    }
    *cursor = at;
    return is_clean;
}

bool visualcube_append_arrows(buffer *out, const char *at, int layers)
{
    bool is_clean = true;
    for (at += strspn(at, ", "); *at; at += strspn(at, ", "))
        is_clean &= append_arrow(out, &at, layers);
    return is_clean;
}
