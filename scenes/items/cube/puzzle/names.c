// Reading the name of a piece or of stickers, such as UFR, U0 or U0-2.
#include "scenes/items/cube/puzzle/reader.h"

#include "base/status.h"

static tempera_status read_sticker_number(cube_reader *reader, int layers, cube_face face, int *out)
{
    const char *start = reader->at;
    int number;
    if (!cube_take_number(reader, &number))
        return cube_expected(reader, "a sticker's number");
    if (number >= layers * layers) {
        report_error(reader->report, cube_place(reader, start),
                     "a face of a %dx%d cube has no such sticker", layers, layers);
        return report_hint(reader->report, "stickers count from 0 to %d, row by row",
                           layers * layers - 1);
    }
    *out = cube_sticker_at(layers, face, 0, number);
    return TEMPERA_OK;
}

static tempera_status read_stickers(cube_reader *reader, int layers, bool allows_many,
                                    cube_name *name)
{
    TRY(read_sticker_number(reader, layers, name->face, &name->first));
    name->last = name->first;
    if (!allows_many || !cube_take(reader, "-"))
        return TEMPERA_OK;
    const char *start = reader->at;
    TRY(read_sticker_number(reader, layers, name->face, &name->last));
    if (name->last < name->first)
        return report_error(reader->report, cube_place(reader, start),
                            "a run of stickers goes from the lower number to the higher");
    return TEMPERA_OK;
}

static tempera_status read_piece(cube_reader *reader, int layers, const char *start,
                                 cube_name *name)
{
    cube_point point = {{0}};
    for (cube_face face = name->face;;) {
        int axis = cube_face_axis(face);
        if (point.along[axis]) {
            report_error(reader->report, cube_place(reader, start), "there is no piece %.*s",
                         (int)(reader->at - start), start);
            return report_hint(reader->report, "name up to three faces that meet, as in UFR, and "
                                               "put a space between two names");
        }
        point.along[axis] = cube_face_frames[face].out.along[axis] * layers;
        name->piece |= 1u << face;
        if ((face = cube_face_of_letter(cube_peek(reader))) == CUBE_FACES)
            break;
        cube_advance(reader);
    }
    name->first = name->last = cube_sticker_over(layers, name->face, point);
    if (cube_sticker_piece(layers, name->first) == name->piece)
        return TEMPERA_OK;
    report_error(reader->report, cube_place(reader, start), "a %dx%d cube has no piece %.*s",
                 layers, layers, (int)(reader->at - start), start);
    return report_hint(reader->report, "name a sticker such as U0, or set `layers`");
}

tempera_status cube_read_name(cube_reader *reader, int layers, bool allows_many, cube_name *out)
{
    *out = (cube_name){.face = cube_face_of_letter(cube_peek(reader))};
    const char *start = reader->at;
    if (out->face == CUBE_FACES) {
        cube_expected(reader, "a piece or a sticker");
        return report_hint(reader->report,
                           "write capitals: a piece as UFR, UF or U, a sticker as U0");
    }
    cube_advance(reader);
    if (allows_many && cube_take(reader, "*")) {
        out->first = cube_sticker_at(layers, out->face, 0, 0);
        out->last = out->first + layers * layers - 1;
        return TEMPERA_OK;
    }
    return cube_peek(reader) - '0' <= 9 ? read_stickers(reader, layers, allows_many, out)
                                        : read_piece(reader, layers, start, out);
}
