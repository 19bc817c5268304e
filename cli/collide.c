// tempera collide: questions about two shapes, a line of JSON each.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"
#include "base/status.h"
#include "base/utf8.h"
#include "cli/arguments.h"
#include "cli/collide_question.h"
#include "cli/console.h"

enum {
    LONGEST_LINE = 4 << 20
};

static void append_vector(buffer *out, const char *lead, tempera_vec2 vector)
{
    buffer_format(out, "%s[", lead);
    number_append(out, vector.x);
    buffer_append_text(out, ",");
    number_append(out, vector.y);
    buffer_append_text(out, "]");
}

static void append_vectors(buffer *out, const char *name, const tempera_vec2 *vectors, size_t count)
{
    buffer_format(out, ",\"%s\":[", name);
    for (size_t i = 0; i < count; i++)
        append_vector(out, i ? "," : "", vectors[i]);
    buffer_append_text(out, "]");
}

static tempera_status append_id(buffer *out, const json_t *id)
{
    buffer_append_text(out, "\"id\":");
    if (json_is_real(id))
        number_append(out, json_real_value(id));
    else
        json_append(out, id, JSON_ENCODE_ANY | JSON_COMPACT);
    buffer_append_text(out, ",");
    return buffer_status(out);
}

static tempera_status append_contact(buffer *out, const question *asked)
{
    tempera_contact contact = {.struct_size = sizeof contact};
    TRY(tempera_shapes_contact(&asked->shapes[0], &asked->shapes[1], &contact));
    buffer_format(out, "\"overlap\":%s,\"distance\":", contact.overlap ? "true" : "false");
    number_append(out, contact.distance);
    buffer_append_text(out, ",\"depth\":");
    number_append(out, contact.depth);
    if (asked->sweeps)
        return TEMPERA_OK;
    append_vector(out, ",\"normal\":", contact.normal);
    append_vectors(out, "closest", (const tempera_vec2[]){contact.on_a, contact.on_b}, 2);
    append_vectors(out, "contacts", contact.points, contact.point_count);
    return TEMPERA_OK;
}

static tempera_status append_bounce(buffer *out, const question *asked,
                                    const tempera_collision *collision)
{
    append_vector(out, ",\"bounce\":", tempera_collision_bounce(collision, asked->elasticity));
    append_vector(out, ",\"relative_bounce\":",
                  tempera_collision_bounce_relative(collision, asked->elasticity));
    if (asked->masses[0] == 0 || asked->masses[1] == 0)
        return TEMPERA_OK;
    tempera_vec2 velocities[2];
    TRY(tempera_collision_exchange(collision, asked->elasticity, asked->masses[0], asked->masses[1],
                                   &velocities[0], &velocities[1]));
    append_vectors(out, "velocities", velocities, 2);
    return TEMPERA_OK;
}

static tempera_status append_collision(buffer *out, const question *asked)
{
    static const char *const axes[] = {
        [TEMPERA_AXIS_OBLIQUE] = "null", [TEMPERA_AXIS_X] = "\"x\"", [TEMPERA_AXIS_Y] = "\"y\""};
    tempera_collision collision = {.struct_size = sizeof collision};
    TRY(tempera_shapes_sweep(&asked->shapes[0], &asked->shapes[1], asked->interval, &collision));
    if (!collision.hit) {
        buffer_append_text(out, ",\"time\":null,\"normal\":null");
        return TEMPERA_OK;
    }
    buffer_append_text(out, ",\"time\":");
    number_append(out, collision.time);
    append_vector(out, ",\"normal\":", collision.normal);
    append_vector(out, ",\"point\":", collision.point);
    buffer_format(out, ",\"axis\":%s", axes[collision.axis]);
    return append_bounce(out, asked, &collision);
}

static tempera_status append_answer(buffer *out, const question *asked)
{
    buffer_append_text(out, "{");
    if (asked->id)
        TRY(append_id(out, asked->id));
    TRY(append_contact(out, asked));
    if (asked->sweeps)
        TRY(append_collision(out, asked));
    buffer_append_text(out, "}\n");
    return TEMPERA_OK;
}

static tempera_status print_answer(const question *asked, const source_text *line,
                                   tempera_report *report)
{
    buffer answer = {0};
    tempera_status status = append_answer(&answer, asked);
    if (status == TEMPERA_OK) {
        TRY(console_print_result(&answer));
        return console_flush(report);
    }
    buffer_free(&answer);
    if (status != TEMPERA_BAD_INPUT)
        return status;
    report_error(report, source_place_at(line, 0), "these shapes take too much work to answer");
    return report_hint(report, "use fewer corners, or a shorter interval for spinning rects");
}

static tempera_status answer_line(source_text line, tempera_report *report)
{
    if (line.size > LONGEST_LINE)
        return report_error(report, source_place_at(&line, 0), "the line is longer than %d MiB",
                            LONGEST_LINE >> 20);
    size_t mark = utf8_mark_size(line.text, line.size);
    line.text += mark;
    line.size -= mark;
    if (strspn(line.text, " \t") == line.size)
        return TEMPERA_OK;
    question asked;
    tempera_status status = question_read(&line, &asked, report);
    if (status == TEMPERA_OK)
        status = print_answer(&asked, &line, report);
    question_free(&asked);
    return status;
}

/// LF, CRLF and a lone CR each end a line. Nothing past the end is waited for, so *last carries the
/// byte that ended one line over to the next. False if the input has ended.
static bool read_line(FILE *input, buffer *text, int *last)
{
    buffer_clear(text);
    int byte = getc_unlocked(input);
    if (byte == '\n' && *last == '\r')
        byte = getc_unlocked(input);
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(input)) {
        buffer_append(text, &(char){(char)byte}, 1);
        if (text->size > LONGEST_LINE || text->failed)
            break;
    }
    *last = byte;
    return byte != EOF || text->size > 0;
}

static tempera_status refuse_input(const char *name, tempera_report *report)
{
    return report_error(report, NO_PLACE, "cannot read %s: %s", name, strerror(errno));
}

static tempera_status answer_all(FILE *input, const char *name, tempera_report *report)
{
    buffer text = {0};
    tempera_status status = TEMPERA_OK;
    int last = 0;
    for (uint32_t lines = 0; status == TEMPERA_OK && read_line(input, &text, &last); lines++) {
        status = buffer_status(&text);
        if (status == TEMPERA_OK)
            status = answer_line((source_text){name, buffer_text(&text), text.size, lines}, report);
    }
    if (status == TEMPERA_OK && ferror(input))
        status = refuse_input(name, report);
    buffer_free(&text);
    return status;
}

static tempera_status run_collide(invocation *call)
{
    const char *path = call->operands.count ? call->operands.items[0] : "-";
    if (strcmp(path, "-") == 0)
        return answer_all(stdin, "<stdin>", call->report);
    FILE *input = fopen(path, "rb");
    if (!input)
        return errno == ENOMEM ? TEMPERA_NO_MEMORY : refuse_input(path, call->report);
    tempera_status status = answer_all(input, path, call->report);
    fclose(input);
    return status;
}

static const example examples[] = {
    {"pairs.jsonl", "answer each line of a file"},
    {0},
};

const command collide_command = {
    .name = "collide",
    .operands = "[FILE]",
    .summary = "answer questions about pairs of shapes",
    .description =
        "Reads JSON Lines from FILE or standard input, and answers each line as it arrives. A line "
        "names two shapes, written as in a scene:\n"
        "{\"a\": {\"circle\": {\"at\": [0, 0], \"radius\": 5}}, "
        "\"b\": {\"point\": {\"at\": [9, 0]}}}\n"
        "The answer keeps the line's \"id\", and gives overlap, distance, depth, the normal, the "
        "closest points and the points of contact. With an \"interval\", the shapes move by their "
        "\"velocity\" and \"spin\", and it gives the time of their first contact, with its normal, "
        "point and axis, and the bounce for the line's \"elasticity\" (default 1).\n"
        "A bad line ends the run with status 2; the answers before it stand.",
    .examples = examples,
    .max_operands = 1,
    .run = run_collide,
};
