// Building trees, and folding their constant parts.
#include "scenes/expression/node.h"

#include <string.h>

#include "base/status.h"

static void fold(arena *pool, expression_memo *memo, expression *node)
{
    expression_context context = {.scratch = pool, .memo = memo};
    value result;
    for (uint32_t i = 0; i < node->count; i++)
        if (node->children[i]->kind != NODE_CONSTANT)
            return;
    if (node_evaluate_lazily(node, &context, &result) == TEMPERA_OK)
        *node = (expression){.kind = NODE_CONSTANT,
                             .signature = node->signature,
                             .constant = result,
                             .place = node->place};
}

static const expression *branch_taken(const expression *node)
{
    const value *condition = node->kind == NODE_IF ? expression_constant(node->children[0]) : NULL;
    if (!condition || condition->type != VALUE_NUMBER)
        return NULL;
    return node->children[condition->number != 0 ? 1 : 2];
}

/// Zero for a list or a record, which only its name can vouch for.
static uint64_t signature_of_value(value constant)
{
    uint64_t bits = 0, type = signature_mix(constant.type, constant.least_digits);
    if (constant.type == VALUE_STRING)
        return signature_of_text(type, constant.text, constant.count);
    if (constant.type == VALUE_COLOR)
        return signature_mix(type, constant.color);
    if (constant.type != VALUE_NUMBER)
        return 0;
    memcpy(&bits, &constant.number, sizeof bits);
    return signature_mix(type, bits);
}

/// Of what the node does, apart from its children.
static uint64_t own_signature(const expression *node)
{
    switch (node->kind) {
    case NODE_CONSTANT:
        return node->signature ? node->signature : signature_of_value(node->constant);
    case NODE_SLOT:
        return signature_mix(NODE_SLOT << 8, node->slot);
    case NODE_OPERATOR:
        return signature_mix(NODE_OPERATOR << 8, node->operation);
    case NODE_IF:
    case NODE_LIST:
    case NODE_INDEX:
        return signature_mix((uint64_t)node->kind << 8, 0);
    default:
        return node->signature; // That of a function's name or a binding, if any.
    }
}

/// What the node itself reads, apart from its children.
static uint8_t own_inputs(const expression *node)
{
    if (node->kind == NODE_SLOT)
        return (uint8_t)(1u << node->slot);
    if (node->kind == NODE_KEYS)
        return (uint8_t)(1u << node->keys.time_slot);
    return node->kind == NODE_CALLBACK ? NODE_READS_HOST : 0;
}

static tempera_status build(arena *pool, expression_memo *memo, expression draft,
                            const expression **out)
{
    *out = branch_taken(&draft);
    if (*out)
        return TEMPERA_OK;
    draft.inputs = own_inputs(&draft);
    draft.signature = own_signature(&draft);
    for (uint32_t i = 0; i < draft.count; i++) {
        const expression *child = draft.children[i];
        draft.inputs |= child->inputs;
        draft.signature = draft.signature && child->signature
                              ? signature_mix(draft.signature, child->signature)
                              : 0;
        if (child->depth >= draft.depth)
            draft.depth = (uint16_t)(child->depth + 1);
    }
    if (!draft.inputs)
        fold(pool, memo, &draft);
    if (draft.count) {
        draft.children = arena_copy(pool, draft.children, draft.count * sizeof *draft.children);
        TRY(status_of_memory(draft.children));
    }
    expression *node = ARENA_NEW(pool, expression, 1);
    TRY(status_of_memory(node));
    *node = draft;
    *out = node;
    return TEMPERA_OK;
}

tempera_status node_build(arena *pool, expression draft, const expression **out)
{
    return build(pool, NULL, draft, out);
}

tempera_status node_build_for(const expression_compiler *compiler, expression draft,
                              const expression **out)
{
    return build(compiler->pool, compiler->memo, draft, out);
}

tempera_status node_finish(const expression_compiler *compiler, const expression *root,
                           const expression **out)
{
    *out = root;
    if (root->inputs)
        return bytecode_compile(compiler->pool, root, out);
    if (root->kind == NODE_CONSTANT)
        return TEMPERA_OK;
    expression_context context = {.scratch = compiler->pool,
                                  .report = compiler->report,
                                  .allows_gaps = compiler->allows_gaps};
    value result;
    TRY(expression_evaluate(root, &context, &result));
    return expression_of_value(compiler->pool, result, root->place, out);
}

tempera_status expression_of_value(arena *pool, value constant, source_place place,
                                   const expression **out)
{
    return node_build(
        pool, (expression){.kind = NODE_CONSTANT, .constant = constant, .place = place}, out);
}

tempera_status expression_of_list(arena *pool, const expression *const *items, uint32_t count,
                                  source_place place, const expression **out)
{
    return node_build(
        pool, (expression){.kind = NODE_LIST, .children = items, .count = count, .place = place},
        out);
}

tempera_status expression_of_keys(arena *pool, const expression_key *keys, uint32_t count,
                                  uint32_t time_slot, source_place place, const expression **out)
{
    const expression **contents = ARENA_NEW(pool, const expression *, count);
    const expression_key *copies = arena_copy(pool, keys, count * sizeof *keys);
    TRY(status_of_memory(contents && copies));
    for (uint32_t i = 0; i < count; i++)
        contents[i] = keys[i].content;
    return node_build(pool,
                      (expression){.kind = NODE_KEYS,
                                   .children = contents,
                                   .count = count,
                                   .keys = {copies, time_slot},
                                   .place = place},
                      out);
}

tempera_status expression_convert_keys(arena *pool, const expression *keyed,
                                       expression_callback *convert, const void *data,
                                       const expression **out)
{
    expression_key *keys = arena_copy(pool, keyed->keys.items, keyed->count * sizeof *keys);
    TRY(status_of_memory(keys));
    for (uint32_t i = 0; i < keyed->count; i++) {
        const expression *given = keys[i].content;
        TRY(node_build(pool,
                       (expression){.kind = NODE_CALLBACK,
                                    .call = {convert, data},
                                    .children = &given,
                                    .count = 1,
                                    .place = given->place},
                       &keys[i].content));
    }
    return expression_of_keys(pool, keys, keyed->count, keyed->keys.time_slot, keyed->place, out);
}

const value *expression_constant(const expression *compiled)
{
    return compiled->kind == NODE_CONSTANT ? &compiled->constant : NULL;
}

source_place expression_place(const expression *compiled)
{
    return compiled->place;
}
