// Compiling the value of one key, for each type of key that holds no map or items.
#include <string.h>

#include "scenes/document/hints.h"
#include "scenes/eval/bounds.h"
#include "scenes/load/settings.h"
#include "scenes/load/values.h"
#include "scenes/load/variables.h"
#include "scenes/model/item_keys.h"

tempera_status key_values_find_word(const site *here, setting *out)
{
    const char *word = out->written->text;
    bool is_map = out->key->type == KEY_MAP && !(out->key->flags & KEY_SHORTHAND);
    if (is_map && word[0] == '{')
        TRY(values_word(here, out->written, out->key->name, &word));
    out->choice = (int16_t)choice_spelled(out->key, word);
    if (is_map && out->choice == KEY_NO_CHOICE && !node_is_empty(out->written) &&
        !lacks_space_after_colon(out->written))
        return report_unknown_choice(out->key, word, out->written->place, here->work->report);
    return TEMPERA_OK;
}

/// A key that takes a list also takes one value, or nothing.
static uint32_t count_of_listed(const node *given)
{
    return given->type == NODE_LIST ? given->count : !node_is_empty(given);
}

static const node *listed_at(const node *given, uint32_t index)
{
    return given->type == NODE_LIST ? given->items[index] : given;
}

static tempera_status compile_choices(const site *here, setting *out)
{
    for (uint32_t i = 0; i < count_of_listed(out->written); i++) {
        int choice = 0;
        TRY(values_choice(here, listed_at(out->written, i), out->key, &choice));
        out->count |= 1U << choice;
    }
    return TEMPERA_OK;
}

static tempera_status compile_ids(const site *here, setting *out)
{
    out->count = count_of_listed(out->written);
    const item **items = ARENA_NEW(site_pool(here), const item *, out->count);
    TRY(status_of_memory(items));
    out->items = items;
    for (uint32_t i = 0; i < out->count; i++) {
        const node *given = listed_at(out->written, i);
        forward_reference forward = {
            .view = here->view, .place = given->place, .listed = &items[i]};
        TRY(values_word(here, given, out->key->name, &forward.id));
        TRY(status_of_memory(ARRAY_PUSH(&here->work->forward_references, forward)));
    }
    return TEMPERA_OK;
}

static tempera_status compile_string(const site *here, const key_spec *key, const node *given,
                                     const expression **out)
{
    tempera_report *report = here->work->report;
    if (given->type == NODE_SCALAR)
        return (key->flags & KEY_TEX ? values_tex
                : key->type == KEY_TEXT || key->flags & KEY_MARKUP
                    ? values_text
                    : values_string)(here, given, out);
    if (given->style != NODE_BRACKETED || node_find(given, "keys"))
        return report_wrong_node(given, key->name, "text", report);
    report_error(report, given->place, "'%s' needs text, but YAML reads these %s", key->name,
                 given->type == NODE_LIST ? "brackets as a list" : "braces as a map");
    return report_hint(report, "put it in quotes, as in %s",
                       given->type == NODE_LIST ? "\"[R, U]\"" : "\"{t:.1f}\"");
}

static tempera_status compile_strings(const site *here, setting *out)
{
    uint32_t count = count_of_listed(out->written);
    const expression **items = ARENA_NEW(&here->work->pool, const expression *, count);
    TRY(status_of_memory(items));
    for (uint32_t i = 0; i < count; i++) {
        const node *given = listed_at(out->written, i);
        TRY(out->key->flags & KEY_NAMES && given->type == NODE_LIST
                ? values_compile(here, given, out->key->name, values_expression, &items[i])
                : compile_string(here, out->key, given, &items[i]));
    }
    return expression_of_list(site_pool(here), items, count, out->written->place, &out->compiled);
}

static tempera_status compile_path(const site *here, setting *out)
{
    const node *given = out->written;
    if (out->key->flags & KEY_PER_FRAME && given->type == NODE_SCALAR) {
        // A name that varies is kept with the file that it is relative to, for key_path to join.
        const expression *parts[2];
        here->work->found.path_origin = NULL;
        TRY(values_string(here, given, &parts[1]));
        TRY(values_literal(here, values_path_origin(here, given), given->place, &parts[0]));
        if (!expression_constant(parts[1]))
            return expression_of_list(site_pool(here), parts, 2, given->place, &out->compiled);
    }
    const char *path = "";
    TRY(values_path(here, given, out->key->name, &path));
    return values_literal(here, path, out->written->place, &out->compiled);
}

static tempera_status compile_truth(const site *here, setting *out)
{
    const node *given = out->written;
    bool truth;
    if (node_spells_truth(given, &truth))
        return expression_of_value(site_pool(here), value_number(truth), given->place,
                                   &out->compiled);
    return values_compile(here, given, out->key->name, values_expression, &out->compiled);
}

static tempera_status compile_axis(const site *here, char letter, double sign, source_place place,
                                   const expression **out)
{
    double direction[3] = {0};
    direction[letter - 'x'] = sign;
    value axis;
    TRY(value_make_vector(site_pool(here), direction, 3, &axis));
    return expression_of_value(site_pool(here), axis, place, out);
}

/// A vector, or the name of an axis with or without a sign, unless a var has that name.
static tempera_status compile_direction(const site *here, const node *given, const char *name,
                                        const expression **out)
{
    const char *word = given->type == NODE_SCALAR ? given->text : "";
    const char *letter = word + (*word == '-' || *word == '+');
    if (*letter < 'x' || *letter > 'z' || letter[1] || names_has_value(here, letter, false))
        return values_compile(here, given, name, values_expression, out);
    return compile_axis(here, *letter, *word == '-' ? -1 : 1, given->place, out);
}

static tempera_status compile_turn_about_axis(const site *here, const node *map, rotation_step *out)
{
    TRY(check_keys_known(map, "rotate", WORDS("axis", "angle"), here->work->report));
    const node *axis = node_find(map, "axis"), *angle = node_find(map, "angle");
    if (!axis || !angle)
        return report_error(here->work->report, map->place, "'axis' and 'angle' go together");
    TRY(compile_direction(here, axis, "axis", &out->axis));
    return values_compile(here, angle, "angle", values_expression, &out->angle);
}

/// Adds the turns of one map to `steps`, which has room for them.
static tempera_status compile_turns(const site *here, const node *map, rotation_step *steps,
                                    uint32_t *count)
{
    tempera_report *report = here->work->report;
    if (map->type != NODE_MAP)
        return report_wrong_node(map, "rotate", "angles by axis, as in {z: 30, x: 10}", report);
    if (node_find(map, "axis") || node_find(map, "angle"))
        return compile_turn_about_axis(here, map, &steps[(*count)++]);
    TRY(check_keys_known(map, "rotate", WORDS("x", "y", "z", "axis", "angle"), report));
    for (uint32_t i = 0; i < map->count; i++) {
        node_entry entry = map->entries[i];
        rotation_step *step = &steps[(*count)++];
        TRY(compile_axis(here, entry.key->text[0], 1, entry.key->place, &step->axis));
        TRY(values_compile(here, entry.content, entry.key->text, values_expression, &step->angle));
    }
    return TEMPERA_OK;
}

static tempera_status compile_rotation(const site *here, setting *out)
{
    uint32_t maps = count_of_listed(out->written);
    rotation_step *steps = ARENA_NEW(site_pool(here), rotation_step, 3 * (size_t)maps);
    TRY(status_of_memory(steps));
    out->steps = steps;
    for (uint32_t i = 0; i < maps; i++)
        TRY(compile_turns(here, listed_at(out->written, i), steps, &out->count));
    return TEMPERA_OK;
}

/// `[2,5, 3]` has one number too many.
static tempera_status check_commas(const site *here, const key_spec *key, const node *given)
{
    uint32_t wanted = key->type == KEY_VEC2 || key->type == KEY_POINTS2   ? 2
                      : key->type == KEY_VEC3 || key->type == KEY_POINTS3 ? 3
                                                                          : 0;
    for (uint32_t i = 0; wanted && given->type == NODE_LIST && i < given->count; i++) {
        const node *part = given->items[i];
        if (i > 0 && given->count > wanted && is_decimal_comma_between(given->items[i - 1], part))
            return report_decimal_comma(given->items[i - 1]->place, here->work->report);
        TRY(check_commas(here, key, part));
    }
    return TEMPERA_OK;
}

/// Words where a count belongs, as in `scramble: R U`, show that the key was misunderstood.
static tempera_status compile_integer(const site *here, setting *out)
{
    tempera_report *report = here->work->report;
    const key_spec *key = out->key;
    size_t messages = tempera_report_count(report);
    tempera_status status =
        values_compile(here, out->written, key->name, values_expression, &out->compiled);
    if (tempera_report_count(report) > messages && guess_is_text(here, out->written))
        report_hint(report, "'%s' takes a whole number. %s", key->name, key->help);
    return status;
}

/// Whether it is an id, or a string whose fields make one, and so no expression.
static bool names_item(const site *here, const node *given)
{
    if (given->type != NODE_SCALAR)
        return false;
    bool is_id = name_map_find(&here->work->written_ids, given->text, given->count);
    return strchr(given->text, '{') || ((is_id || is_spelled_as_name(given->text)) &&
                                        !names_has_value(here, given->text, !is_id));
}

static tempera_status compile_target_part(const site *here, const node *scalar,
                                          const expression **out)
{
    return (names_item(here, scalar) ? values_string : values_expression)(here, scalar, out);
}

/// An end such as an arrow's `to` stays a point, for `id.to` to read, unless a keyframe names an
/// id.
static bool keys_need_bounds(const site *here, const key_spec *key, const node *keyframes)
{
    bool needs = strcmp(key->name, "from") != 0 && strcmp(key->name, "to") != 0;
    for (uint32_t i = 0; i < keyframes->count; i++) {
        const node *given = keyframes->entries[i].content;
        needs |= names_item(here, node_find(given, "value") ? node_find(given, "value") : given);
    }
    return needs;
}

static tempera_status compile_target(const site *here, const key_spec *key, const node *given,
                                     const expression **out)
{
    bool is_point = given->type == NODE_LIST && given->count == 3;
    TRY(is_point ? check_commas(here, &overlay_at_key, given) : TEMPERA_OK);
    TRY(values_compile(here, given, key->name, compile_target_part, out));
    const node *keyframes = node_find(given, "keys");
    return keyframes && keys_need_bounds(here, key, keyframes)
               ? expression_convert_keys(site_pool(here), *out, target_as_bounds, key, out)
               : TEMPERA_OK;
}

static tempera_status compile_by_type(const site *here, setting *out)
{
    const key_spec *key = out->key;
    switch (key->type) {
    case KEY_CHOICES:
        return compile_choices(here, out);
    case KEY_IDS:
        return compile_ids(here, out);
    case KEY_STRING:
    case KEY_TEXT:
    case KEY_CHOICE:
        return compile_string(here, key, out->written, &out->compiled);
    case KEY_STRINGS:
        return compile_strings(here, out);
    case KEY_FILE:
        return compile_path(here, out);
    case KEY_BOOL:
        return compile_truth(here, out);
    case KEY_INTEGER:
        return compile_integer(here, out);
    case KEY_ROTATION:
        return compile_rotation(here, out);
    case KEY_VALUE:
        if (key->flags & KEY_TARGET)
            return compile_target(here, key, out->written, &out->compiled);
        // A formula with a slip in it is an error, and not a word.
        if (key->locals && out->written->type == NODE_SCALAR)
            return values_compile(here, out->written, key->name, values_expression, &out->compiled);
        return key->flags & KEY_NAMES
                   ? compile_strings(here, out)
                   : guess_compile(here, out->written, key->name, &out->compiled);
    default:
        TRY(check_commas(here, key, out->written));
        if (key->flags & KEY_AXIS)
            return compile_direction(here, out->written, key->name, &out->compiled);
        return values_compile(here, out->written, key->name, values_expression, &out->compiled);
    }
}

/// Reads a constant as a frame would, to find a wrong type or a number out of range.
static tempera_status check_constant(const site *here, const item *subject, setting *made)
{
    const key_spec *key = made->key;
    setting_map alone = {.settings = made, .count = 1};
    item_context context = loader_context(here->work, subject);
    context.keys = &alone;
    uint32_t count;
    if (key->type == KEY_NUMBER || key->type == KEY_TIME || key->type == KEY_BOOL)
        key_number(&context, key);
    else if (key->type == KEY_INTEGER)
        key_integer(&context, key);
    else if (key->type == KEY_VEC2)
        key_vec2(&context, key);
    else if (key->type == KEY_VEC3)
        key_vec3(&context, key);
    else if (key->type == KEY_COLOR)
        key_color(&context, key);
    else if (key->type == KEY_NUMBERS)
        key_numbers(&context, key, &count);
    else if (key->type == KEY_POINTS2)
        key_points2(&context, key, &count);
    else if (key->type == KEY_POINTS3)
        key_points3(&context, key, &count);
    else if (key->type == KEY_ROTATION)
        key_rotation(&context, key);
    else if (key->type == KEY_CHOICE) {
        made->choice = (int16_t)key_choice(&context, key);
        made->compiled = NULL;
    }
    return item_status(&context);
}

/// Gives back the memory that folding took, if all that is left is a number, colour or vector.
/// This is most of what a long `repeat` would otherwise keep.
static tempera_status keep_only_result(const site *here, const arena *before, setting *made)
{
    value result = *expression_constant(made->compiled);
    source_place place = expression_place(made->compiled);
    double parts[3];
    bool is_vector = result.count <= COUNT_OF(parts) && holds_numbers(result, result.count);
    if (!is_vector && result.type != VALUE_NUMBER && result.type != VALUE_COLOR)
        return TEMPERA_OK;
    for (uint32_t i = 0; is_vector && i < result.count; i++)
        parts[i] = result.items[i].number;
    arena_rewind(site_pool(here), before);
    if (is_vector)
        TRY(value_make_vector(site_pool(here), parts, result.count, &result));
    return expression_of_value(site_pool(here), result, place, &made->compiled);
}

tempera_status key_values_compile(const site *here, const item *subject, setting *out)
{
    key_type type = out->key->type;
    loader *work = here->work;
    const arena before = *site_pool(here);
    size_t memo_weight = work->folded.weight;
    work->found = (findings){0};
    TRY(compile_by_type(here, out));
    if (type == KEY_CHOICES || type == KEY_IDS)
        return TEMPERA_OK;
    bool is_folded = type != KEY_ROTATION && expression_constant(out->compiled);
    if (is_folded && !work->found.time && !work->found.new_variable &&
        work->folded.weight == memo_weight)
        TRY(keep_only_result(here, &before, out));
    out->varies = work->found.time && !is_folded;
    if (out->varies && (here->is_constant || type == KEY_TIME))
        return report_varying(out->written, out->key->name, work->report);
    return is_folded || (!out->varies && !here->locals) ? check_constant(here, subject, out)
                                                        : TEMPERA_OK;
}
