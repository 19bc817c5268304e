// Walking a tree for its value.
#include <string.h>

#include "base/color_names.h"
#include "base/status.h"
#include "scenes/expression/format.h"
#include "scenes/expression/functions.h"
#include "scenes/expression/node.h"
#include "scenes/expression/operators.h"

enum {
    /// Levels of all the expressions that wait on one another; it fits a small thread's stack.
    DEEPEST_CHAIN = 800,
    LEVELS_OF_A_CALLBACK = 4,
    FEW_OPERANDS = 3,
    LONG_LIST = 32, ///< Work on fewer items costs less than remembering it.
};

static operation_site site_of(const expression *node, const expression_context *context)
{
    return (operation_site){.context = context, .place = node->place};
}

static tempera_status evaluate_children(const expression *node, const expression_context *context,
                                        value *results)
{
    // An array stays in its file if it is only counted, or one of its items is taken.
    bool is_index = node->kind == NODE_INDEX;
    bool is_lazy = is_index || (node->kind == NODE_FUNCTION && node->call.callback == list_count);
    for (uint32_t i = 0; i < node->count; i++)
        TRY((is_lazy && i == 0 ? node_evaluate_lazily : expression_evaluate)(node->children[i],
                                                                             context, &results[i]));
    return is_index && results[1].type == VALUE_STRING
               ? operation_load_array(site_of(node, context), results)
               : TEMPERA_OK;
}

static tempera_status evaluate_list(const expression *node, const expression_context *context,
                                    value *out)
{
    value *items;
    TRY(operation_new_list(site_of(node, context), node->count, &items, out));
    return evaluate_children(node, context, items);
}

static tempera_status evaluate_if(const expression *node, const expression_context *context,
                                  value *out)
{
    value condition, branches[2];
    TRY(expression_evaluate(node->children[0], context, &condition));
    condition = value_verdict(condition);
    if (condition.type == VALUE_NUMBER)
        return expression_evaluate(node->children[condition.number != 0 ? 1 : 2], context, out);
    *out = condition;
    if (condition.is_gap && context->allows_gaps)
        return TEMPERA_OK;
    if (condition.type != VALUE_LIST)
        return operation_wrong_type(site_of(node->children[0], context), "a number", condition);
    for (int i = 0; i < 2; i++)
        TRY(expression_evaluate(node->children[1 + i], context, &branches[i]));
    return operator_select(site_of(node, context), condition, branches[0], branches[1], out);
}

/// The count of keys at or before the time.
static uint32_t keys_passed(const expression_key *keys, uint32_t count, double time)
{
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        // A span's time is a difference, and can fall a rounding error short of a key.
        if (keys[middle].time <= time + 1e-9)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static tempera_status evaluate_keys(const expression *node, const expression_context *context,
                                    value *out)
{
    const expression_key *keys = node->keys.items;
    double time = context->slots[node->keys.time_slot];
    uint32_t passed = keys_passed(keys, node->count, time);
    const expression_key *last = &keys[passed ? passed - 1 : 0], *next = last + 1;
    TRY(expression_evaluate(last->content, context, out));
    if (!passed || passed == node->count || next->ease == EASING_HOLD)
        return TEMPERA_OK;
    value goal;
    TRY(expression_evaluate(next->content, context, &goal));
    double fraction = easing_apply(next->ease, (time - last->time) / (next->time - last->time));
    return operator_mix(site_of(next->content, context), *out, goal, fraction, out);
}

static tempera_status apply(const expression *node, const expression_context *context,
                            const value *operands, value *out)
{
    operation_site site = site_of(node, context);
    // In a graph, max(sqrt(x), 1) has no value where its first argument has none.
    bool passes_gaps =
        context->allows_gaps && (node->kind == NODE_FUNCTION || node->kind == NODE_INDEX);
    for (uint32_t i = 0; passes_gaps && i < node->count; i++)
        if (operands[i].is_gap)
            return operation_result(site, NAN, out);
    switch (node->kind) {
    case NODE_OPERATOR:
        return operator_apply(site, node->operation, operands[0], operands[1], out);
    case NODE_INDEX:
        return operator_index(site, operands[0], operands[1], out);
    case NODE_MAP:
        return operator_map(site, node->map, operands[0], out);
    case NODE_JOIN:
        return format_join(site, operands, node->count, out);
    case NODE_FORMAT:
        return format_field(site, node->format, operands[0], out);
    default: {
        expression_call call = {node->call.data, operands, node->count, node->place};
        return node->call.callback(context, &call, out);
    }
    }
}

/// The node's signature, with the values of the slots that it reads.
static uint64_t memo_key(const expression *node, const expression_context *context)
{
    uint64_t key = node->signature + context->allows_gaps, bits;
    for (int slot = 0; slot < EXPRESSION_MAX_SLOTS; slot++) {
        if (node->inputs >> slot & 1) {
            memcpy(&bits, &context->slots[slot], sizeof bits);
            key = signature_mix(key, bits);
        }
    }
    return key;
}

static bool is_long(value given)
{
    return given.type == VALUE_LIST && given.count >= LONG_LIST;
}

/// Whether the operation went through a long list. To take one item, or to call the host, does not.
static bool was_costly(const expression *node, const value *operands, value result)
{
    if (node->kind == NODE_INDEX)
        return is_long(operands[0]) && operands[1].type == VALUE_STRING;
    for (uint32_t i = 0; i < node->count; i++)
        if (is_long(operands[i]))
            return true;
    return node->kind != NODE_CALLBACK && is_long(result);
}

/// For the nodes that need the values of all their children.
static tempera_status evaluate_operation(const expression *node, const expression_context *context,
                                         value *out)
{
    expression_memo *memo = node->signature ? context->memo : NULL;
    if (memo && memo->weight && memo_find(memo, memo_key(node, context), out))
        return TEMPERA_OK;
    value few[FEW_OPERANDS] = {0}, operands = value_list(few, node->count);
    TRY(node->count <= FEW_OPERANDS ? evaluate_children(node, context, few)
                                    : evaluate_list(node, context, &operands));
    TRY(apply(node, context, operands.items, out));
    return memo && was_costly(node, operands.items, *out)
               ? memo_offer(memo, memo_key(node, context), *out)
               : TEMPERA_OK;
}

static tempera_status evaluate_branching(const expression *node, const expression_context *outer,
                                         value *out)
{
    expression_context context = *outer;
    context.depth += node->kind == NODE_CALLBACK ? LEVELS_OF_A_CALLBACK : 1;
    if (context.depth > DEEPEST_CHAIN)
        return report_error(
            context.report, node->place,
            "expressions and the names that they use nest deeper than the limit of %d",
            DEEPEST_CHAIN);
    switch (node->kind) {
    case NODE_LIST:
        return evaluate_list(node, &context, out);
    case NODE_IF:
        return evaluate_if(node, &context, out);
    case NODE_KEYS:
        return evaluate_keys(node, &context, out);
    default:
        return evaluate_operation(node, &context, out);
    }
}

tempera_status node_evaluate_lazily(const expression *compiled, const expression_context *context,
                                    value *out)
{
    if (compiled->kind == NODE_CONSTANT) {
        *out = compiled->constant;
        return TEMPERA_OK;
    }
    if (compiled->kind == NODE_SLOT)
        return operation_result(site_of(compiled, context), context->slots[compiled->slot], out);
    *out = value_number(compiled->bytecode ? bytecode_run(compiled->bytecode, context->slots)
                                           : (double)NAN);
    return isnan(out->number) ? evaluate_branching(compiled, context, out) : TEMPERA_OK;
}

tempera_status expression_evaluate(const expression *compiled, const expression_context *context,
                                   value *out)
{
    TRY(node_evaluate_lazily(compiled, context, out));
    return out->type == VALUE_ARRAY ? operation_load_array(site_of(compiled, context), out)
                                    : TEMPERA_OK;
}

tempera_status expression_number(const expression *compiled, const expression_context *context,
                                 double *out)
{
    if (compiled->bytecode && !isnan(*out = bytecode_run(compiled->bytecode, context->slots)))
        return TEMPERA_OK;
    value result;
    TRY(expression_evaluate(compiled, context, &result));
    return operation_need_number(site_of(compiled, context), result, out);
}

static tempera_status report_not_vector(operation_site site, uint32_t count, value given)
{
    buffer wanted = {0};
    buffer_format(&wanted, "a list of %u numbers", count);
    operation_wrong_type(site, buffer_text(&wanted), given);
    buffer_free(&wanted);
    return TEMPERA_BAD_INPUT;
}

tempera_status expression_vector(const expression *compiled, const expression_context *context,
                                 uint32_t count, double *out)
{
    if (compiled->kind == NODE_LIST && compiled->count == count) {
        for (uint32_t i = 0; i < count; i++)
            TRY(expression_number(compiled->children[i], context, &out[i]));
        return TEMPERA_OK;
    }
    value result;
    TRY(expression_evaluate(compiled, context, &result));
    bool is_gap = result.is_gap && context->allows_gaps;
    if (!is_gap && (result.type != VALUE_LIST || result.count != count))
        return report_not_vector(site_of(compiled, context), count, result);
    for (uint32_t i = 0; i < count; i++)
        TRY(operation_need_number(site_of(compiled, context), is_gap ? result : result.items[i],
                                  &out[i]));
    return TEMPERA_OK;
}

tempera_status expression_color(const expression *compiled, const expression_context *context,
                                tempera_color *out)
{
    value result;
    TRY(expression_evaluate(compiled, context, &result));
    if (value_to_color(result, out))
        return TEMPERA_OK;
    operation_wrong_type(site_of(compiled, context), "a colour", result);
    if (result.type == VALUE_STRING) {
        suggestion search = suggestion_for(result.text, result.count);
        color_offer_names(&search);
        suggestion_report(&search, context->report);
    }
    return TEMPERA_BAD_INPUT;
}
