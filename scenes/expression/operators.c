#include "scenes/expression/operators.h"

#include <string.h>

#include "base/color.h"
#include "base/status.h"
#include "base/utf8.h"
#include "scenes/expression/format.h"

tempera_status operation_wrong_type(operation_site site, const char *wanted, value given)
{
    tempera_report *report = site.context->report;
    if (given.type == VALUE_LIST)
        report_error(report, site.place, "expected %s, not a list of %u", wanted, given.count);
    else if (given.is_gap)
        report_error(report, site.place, "expected %s, but the data has a gap here", wanted);
    else if (given.type == VALUE_STRING)
        report_error(report, site.place, "expected %s, not the string '%.*s'", wanted,
                     quoted_size(given.text, given.count), given.text);
    else
        report_error(report, site.place, "expected %s, not %s", wanted,
                     value_type_name(given.type));
    return TEMPERA_BAD_INPUT;
}

tempera_status operation_need_number(operation_site site, value given, double *out)
{
    given = value_verdict(given);
    bool is_allowed_gap = given.is_gap && site.context->allows_gaps;
    *out = given.type == VALUE_NUMBER ? given.number : is_allowed_gap ? (double)NAN : 0;
    return given.type == VALUE_NUMBER || is_allowed_gap
               ? TEMPERA_OK
               : operation_wrong_type(site, "a number", given);
}

tempera_status operation_need_equal_lengths(operation_site site, value a, value b)
{
    if (a.count == b.count)
        return TEMPERA_OK;
    report_error(site.context->report, site.place, "the lists differ in length: %u and %u", a.count,
                 b.count);
    return TEMPERA_BAD_INPUT;
}

tempera_status operation_result(operation_site site, double number, value *out)
{
    *out = value_number(number);
    if (isfinite(number))
        return TEMPERA_OK;
    if (site.context->allows_gaps) {
        *out = value_gap("");
        return TEMPERA_OK;
    }
    return report_error(site.context->report, site.place, "the result is %s",
                        isnan(number) ? "not a number" : "not finite");
}

tempera_status operation_new_list(operation_site site, size_t count, value **items, value *out)
{
    arena *scratch = site.context->scratch;
    if (site.nesting >= EXPRESSION_DEEPEST_LIST) {
        report_error(site.context->report, site.place, "lists nest deeper than the limit of %d",
                     EXPRESSION_DEEPEST_LIST);
        return TEMPERA_BAD_INPUT;
    }
    if (scratch->total - scratch->settled + count * sizeof **items > EXPRESSION_MAX_MEMORY) {
        report_error(site.context->report, site.place,
                     "expressions need more than the limit of %d MiB", EXPRESSION_MAX_MEMORY >> 20);
        return TEMPERA_BAD_INPUT;
    }
    *items = ARENA_NEW(scratch, value, count);
    *out = value_list(*items, (uint32_t)count);
    return status_of_memory(*items);
}

tempera_status operation_load_array(operation_site site, value *given)
{
    if (given->type != VALUE_ARRAY)
        return TEMPERA_OK;
    arena *scratch = site.context->scratch;
    if ((double)(scratch->total - scratch->settled) + given->array->weight * sizeof(value) <=
        EXPRESSION_MAX_MEMORY)
        return given->array->load(given->array, scratch, given, site.context->report);
    report_error(site.context->report, site.place,
                 "with this array, expressions need more than the limit of %d MiB",
                 EXPRESSION_MAX_MEMORY >> 20);
    return report_hint(site.context->report,
                       "index it first, as in steps[frame], so that only that part is read");
}

static operation_site one_list_deeper(operation_site site)
{
    site.nesting++;
    return site;
}

/// A lone value stands for each item of the other operand.
static value item_or_whole(value operand, uint32_t index)
{
    return operand.type == VALUE_LIST ? operand.items[index] : operand;
}

static tempera_status new_list_for_pair(operation_site site, value a, value b, value **items,
                                        value *out)
{
    if (a.type == b.type)
        TRY(operation_need_equal_lengths(site, a, b));
    return operation_new_list(site, a.type == VALUE_LIST ? a.count : b.count, items, out);
}

static tempera_status apply_to_lists(operation_site site, operator_kind operation, value a, value b,
                                     value *out)
{
    value *items;
    TRY(new_list_for_pair(site, a, b, &items, out));
    for (uint32_t i = 0; i < out->count; i++)
        TRY(operator_apply(one_list_deeper(site), operation, item_or_whole(a, i),
                           item_or_whole(b, i), &items[i]));
    return TEMPERA_OK;
}

static bool same_plain_values(value a, value b)
{
    tempera_color a_color, b_color;
    if (a.type == VALUE_COLOR || b.type == VALUE_COLOR)
        return value_to_color(a, &a_color) && value_to_color(b, &b_color) && a_color == b_color;
    if (a.type != b.type || a.count != b.count)
        return false;
    if (a.type == VALUE_RECORD)
        return a.fields == b.fields;
    return a.type == VALUE_NUMBER ? a.number == b.number : strcmp(a.text, b.text) == 0;
}

/// Part by part. Two lists also get a verdict, and are simply unequal if their lengths differ.
static tempera_status test_equality(operation_site site, operator_kind operation, value a, value b,
                                    value *out)
{
    // So `not (p == q)`, which is `(p == q) == 0`, is about the whole.
    if (b.type == VALUE_NUMBER)
        a = value_verdict(a);
    bool wants_equal = operation == OPERATOR_EQUAL, are_lists = a.type == b.type;
    if ((a.type != VALUE_LIST && b.type != VALUE_LIST) || (are_lists && a.count != b.count)) {
        *out = value_number(same_plain_values(a, b) == wants_equal);
        return TEMPERA_OK;
    }
    TRY(apply_to_lists(site, operation, a, b, out));
    bool is_same = true;
    for (uint32_t i = 0; i < out->count; i++) {
        value answer = value_verdict(out->items[i]);
        is_same &= answer.type == VALUE_NUMBER && (answer.number != 0) == wants_equal;
    }
    if (are_lists)
        out->verdict = is_same == wants_equal ? VERDICT_TRUE : VERDICT_FALSE;
    return TEMPERA_OK;
}

tempera_status operator_apply(operation_site site, operator_kind operation, value a, value b,
                              value *out)
{
    if (a.type == VALUE_NUMBER && b.type == VALUE_NUMBER) {
        if (b.number == 0 && !site.context->allows_gaps &&
            (operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER))
            return report_error(site.context->report, site.place,
                                "division by zero: the result is not a finite number");
        return operation_result(site, operator_on_numbers(operation, a.number, b.number), out);
    }
    if (operation == OPERATOR_EQUAL || operation == OPERATOR_UNEQUAL)
        return test_equality(site, operation, a, b, out);
    if (a.type == VALUE_LIST || b.type == VALUE_LIST)
        return apply_to_lists(site, operation, a, b, out);
    // A gap in data acts as NaN does: arithmetic keeps it, and it is neither less nor greater.
    if ((a.is_gap || a.type == VALUE_NUMBER) && (b.is_gap || b.type == VALUE_NUMBER)) {
        *out = operation >= OPERATOR_LESS ? value_number(0) : a.is_gap ? a : b;
        return TEMPERA_OK;
    }
    if (operation == OPERATOR_ADD && a.type == VALUE_STRING && b.type == VALUE_STRING)
        return format_join(site, (const value[]){a, b}, 2, out);
    return operation_wrong_type(site, "a number", a.type == VALUE_NUMBER ? b : a);
}

tempera_status operator_map(operation_site site, double (*map)(double), value given, value *out)
{
    if (given.type == VALUE_NUMBER)
        return operation_result(site, map(given.number), out);
    *out = given;
    if (given.is_gap)
        return TEMPERA_OK;
    if (given.type != VALUE_LIST)
        return operation_wrong_type(site, "a number", given);
    value *items;
    TRY(operation_new_list(site, given.count, &items, out));
    for (uint32_t i = 0; i < given.count; i++)
        TRY(operator_map(one_list_deeper(site), map, given.items[i], &items[i]));
    return TEMPERA_OK;
}

tempera_status operator_select(operation_site site, value condition, value chosen, value other,
                               value *out)
{
    if (value_verdict(condition).type != VALUE_LIST) {
        double truth;
        TRY(operation_need_number(site, condition, &truth));
        *out = condition.is_gap ? condition : truth != 0 ? chosen : other;
        return TEMPERA_OK;
    }
    value *items;
    if (other.type == VALUE_LIST)
        TRY(operation_need_equal_lengths(site, condition, other));
    TRY(new_list_for_pair(site, condition, chosen, &items, out));
    for (uint32_t i = 0; i < out->count; i++)
        TRY(operator_select(one_list_deeper(site), condition.items[i], item_or_whole(chosen, i),
                            item_or_whole(other, i), &items[i]));
    return TEMPERA_OK;
}

tempera_status operator_mix(operation_site site, value from, value to, double fraction, value *out)
{
    if (from.type == VALUE_NUMBER && to.type == VALUE_NUMBER)
        return operation_result(
            site, fraction == 1 ? to.number : maths_mix(from.number, to.number, fraction), out);
    bool are_single = from.type != VALUE_LIST && to.type != VALUE_LIST;
    // A gap lasts all the way, so a value beside it shows only at its own end.
    if (are_single && (from.is_gap || to.is_gap)) {
        *out = fraction == 0 || (fraction != 1 && from.is_gap) ? from : to;
        return TEMPERA_OK;
    }
    tempera_color from_color, to_color;
    if (value_to_color(from, &from_color) && value_to_color(to, &to_color)) {
        *out = value_color(color_mix(from_color, to_color, fraction));
        return TEMPERA_OK;
    }
    if (are_single)
        return report_error(site.context->report, site.place, "cannot blend %s with %s",
                            value_type_name(from.type), value_type_name(to.type));
    value *items;
    TRY(new_list_for_pair(site, from, to, &items, out));
    for (uint32_t i = 0; i < out->count; i++)
        TRY(operator_mix(one_list_deeper(site), item_or_whole(from, i), item_or_whole(to, i),
                         fraction, &items[i]));
    return TEMPERA_OK;
}

static tempera_status read_field(operation_site site, const value_field *field, value *out)
{
    if (field->content.type == VALUE_ERROR) {
        report_repeat(site.context->report, NO_PLACE, field->content.text, false);
        return TEMPERA_BAD_INPUT;
    }
    *out = field->content;
    return TEMPERA_OK;
}

static tempera_status record_field(operation_site site, value record, value name, value *out)
{
    // An exact match wins, but a spreadsheet's "Speed" may be asked for as "speed".
    for (int any_case = 0; any_case < 2; any_case++) {
        for (const value_field *field = record.fields; field < record.fields + record.count;
             field++) {
            if (any_case ? ascii_spells(name.text, name.count, field->name)
                         : strcmp(name.text, field->name) == 0) {
                return read_field(site, field, out);
            }
        }
    }
    tempera_report *report = site.context->report;
    report_error(report, site.place, "there is no field '%.*s'", quoted_size(name.text, name.count),
                 name.text);
    suggestion search = suggestion_for(name.text, name.count);
    buffer names = {0};
    for (uint32_t i = 0; i < record.count; i++) {
        suggestion_offer(&search, record.fields[i].name);
        if (names.size < 200)
            buffer_format(&names, "%s%.60s", i ? ", " : "", record.fields[i].name);
    }
    if (!suggestion_report(&search, report))
        report_hint(report, "the fields include: %s", buffer_text(&names));
    buffer_free(&names);
    return TEMPERA_BAD_INPUT;
}

/// The part of that name of each item, as in `points.x`.
static tempera_status part_of_each(operation_site site, value list, value name, value *out)
{
    value *items;
    TRY(operation_new_list(site, list.count, &items, out));
    for (uint32_t i = 0; i < list.count; i++)
        TRY(operator_index(one_list_deeper(site), list.items[i], name, &items[i]));
    return TEMPERA_OK;
}

static tempera_status named_part(operation_site site, value container, value name, value *out)
{
    if (container.type == VALUE_RECORD)
        return record_field(site, container, name, out);
    if (container.has_labels)
        return record_field(site, container.items[container.count], name, out);
    if (container.type == VALUE_COLOR) {
        tempera_color color = container.color;
        const value_field channels[] = {{"r", value_number(color_red(color))},
                                        {"g", value_number(color_green(color))},
                                        {"b", value_number(color_blue(color))},
                                        {"a", value_number(color_alpha(color) / 255.0)}};
        return record_field(site, value_record(channels, 4), name, out);
    }
    if (container.type != VALUE_LIST)
        return operation_wrong_type(site, "a vector, a colour or something with fields", container);
    if (!container.count || container.items[0].type == VALUE_LIST ||
        container.items[0].type == VALUE_RECORD)
        return part_of_each(site, container, name, out);
    value_field axes[] = {{.name = "x"}, {.name = "y"}, {.name = "z"}};
    uint32_t count = container.count < 3 ? container.count : 3;
    for (uint32_t i = 0; i < count; i++)
        axes[i].content = container.items[i];
    return record_field(site, value_record(axes, count), name, out);
}

static tempera_status character_at(operation_site site, value string, size_t index, value *out)
{
    const char *start = string.text, *end = start;
    for (size_t i = 0; i <= index; i++) {
        start = end;
        utf8_next(&end, string.text + string.count);
    }
    return value_make_string(site.context->scratch, start, (size_t)(end - start), out);
}

tempera_status operator_index(operation_site site, value container, value index, value *out)
{
    if (index.type == VALUE_STRING && !index.is_gap)
        return named_part(site, container, index, out);
    double position;
    TRY(operation_need_number(site, index, &position));
    if (container.type != VALUE_LIST && container.type != VALUE_ARRAY &&
        container.type != VALUE_STRING)
        return operation_wrong_type(site, "a list", container);
    size_t count = container.type == VALUE_STRING ? utf8_length(container.text, container.count)
                                                  : container.count;
    // `t * fps` can fall a rounding error short of the frame that it means.
    double whole = floor(position + 1e-9);
    if (!(whole >= 0 && whole < (double)count))
        return report_error(site.context->report, site.place,
                            "index %g is out of range: there are %zu items, counted from 0",
                            position, count);
    if (container.type == VALUE_STRING)
        return character_at(site, container, (size_t)whole, out);
    if (container.type == VALUE_ARRAY)
        return container.array->take_item(container.array, (uint32_t)whole, site.context->scratch,
                                          out, site.context->report);
    *out = container.items[(size_t)whole];
    return TEMPERA_OK;
}
