#include "scenes/expression/names.h"

#include "base/array.h"
#include "base/color_names.h"
#include "base/maths.h"
#include "base/status.h"
#include "base/utf8.h"
#include "scenes/expression/functions.h"

static const struct {
    const char *name;
    double number;
} CONSTANTS[] = {{"pi", MATHS_PI}, {"tau", 2 * MATHS_PI}, {"true", 1}, {"false", 0}};

static tempera_status ask_host(const expression_compiler *compiler, const token *name,
                               bool is_function, expression_binding *out)
{
    *out = (expression_binding){0};
    expression_name asked = {name->text, name->size, is_function, name->place};
    return compiler->resolve ? compiler->resolve(compiler->host, &asked, out) : TEMPERA_OK;
}

bool expression_builtin_constant(const char *text, size_t size, value *out)
{
    for (size_t i = 0; i < COUNT_OF(CONSTANTS); i++) {
        if (ascii_spells(text, size, CONSTANTS[i].name)) {
            *out = value_number(CONSTANTS[i].number);
            return true;
        }
    }
    *out = value_color(0);
    return color_parse(text, size, &out->color);
}

static tempera_status report_unknown(const expression_compiler *compiler, const token *name,
                                     bool is_function)
{
    report_error(compiler->report, name->place, "unknown %s '%.*s'",
                 is_function ? "function" : "name", quoted_size(name->text, name->size),
                 name->text);
    suggestion search = suggestion_for(name->text, name->size);
    if (compiler->offer_names)
        compiler->offer_names(compiler->host, is_function, &search);
    for (size_t i = 0; is_function && builtin_at(i); i++)
        suggestion_offer(&search, builtin_at(i)->name);
    for (size_t i = 0; !is_function && i < COUNT_OF(CONSTANTS); i++)
        suggestion_offer(&search, CONSTANTS[i].name);
    if (!is_function)
        color_offer_names(&search);
    suggestion_report(&search, compiler->report);
    return TEMPERA_BAD_INPUT;
}

static tempera_status report_id(const expression_compiler *compiler, const token *name)
{
    int shown = quoted_size(name->text, name->size);
    report_error(compiler->report, name->place, "'%.*s' is an item, not a value", shown,
                 name->text);
    return report_hint(compiler->report,
                       "name one of its keys, as in %.*s.at; for screen(), quote it", shown,
                       name->text);
}

tempera_status name_as_value(const expression_compiler *compiler, const token *name,
                             const expression **out)
{
    expression_binding meaning;
    TRY(ask_host(compiler, name, false, &meaning));
    if (meaning.kind == BINDING_SLOT)
        return node_build(
            compiler->pool,
            (expression){.kind = NODE_SLOT, .slot = meaning.slot, .place = name->place}, out);
    if (meaning.kind == BINDING_CALLBACK)
        return node_build(compiler->pool,
                          (expression){.kind = NODE_CALLBACK,
                                       .signature = meaning.signature,
                                       .call = {meaning.callback, meaning.data},
                                       .place = name->place},
                          out);
    if (meaning.kind == BINDING_UNKNOWN &&
        !expression_builtin_constant(name->text, name->size, &meaning.constant))
        return meaning.is_id ? report_id(compiler, name) : report_unknown(compiler, name, false);
    return node_build(compiler->pool,
                      (expression){.kind = NODE_CONSTANT,
                                   .signature = meaning.signature,
                                   .constant = meaning.constant,
                                   .place = name->place},
                      out);
}

tempera_status name_as_id(const expression_compiler *compiler, const token *name,
                          const expression **out)
{
    expression_binding meaning;
    TRY(ask_host(compiler, name, false, &meaning));
    if (meaning.kind != BINDING_CONSTANT || meaning.constant.type != VALUE_STRING)
        TRY(value_make_string(compiler->pool, name->text, name->size, &meaning.constant));
    return expression_of_value(compiler->pool, meaning.constant, name->place, out);
}

static callee callee_of_builtin(const builtin *function)
{
    callee found = {.binding = {.min_arguments = function->min_arguments,
                                .max_arguments = function->max_arguments},
                    .usage = function->help.usage,
                    .takes_percentages = function->takes_percentages};
    if (function->map)
        found.draft = (expression){.kind = NODE_MAP, .map = function->map};
    else
        found.draft = (expression){.kind = function->call ? NODE_FUNCTION : NODE_IF,
                                   .call = {function->call, function}};
    return found;
}

tempera_status name_find_function(const expression_compiler *compiler, const token *name,
                                  callee *out)
{
    const builtin *function;
    for (size_t i = 0; (function = builtin_at(i)); i++) {
        if (token_is(name, function->name)) {
            *out = callee_of_builtin(function);
            out->draft.place = name->place;
            out->draft.signature = signature_mix(NODE_FUNCTION << 8, i);
            return TEMPERA_OK;
        }
    }
    expression_binding meaning;
    TRY(ask_host(compiler, name, true, &meaning));
    if (meaning.kind != BINDING_CALLBACK)
        return report_unknown(compiler, name, true);
    *out = (callee){.draft = {.kind = NODE_CALLBACK,
                              .call = {meaning.callback, meaning.data},
                              .place = name->place},
                    .binding = meaning};
    return TEMPERA_OK;
}

tempera_status name_check_call(const expression_compiler *compiler, const token *name,
                               const callee *function)
{
    uint32_t given = function->draft.count - function->binding.takes_field,
             least = function->binding.min_arguments, most = function->binding.max_arguments;
    if (given >= least && given <= most)
        return TEMPERA_OK;
    uint32_t bound = given < least ? least : most;
    const char *qualifier = least == most ? "" : given < least ? "at least " : "at most ";
    report_error(compiler->report, name->place, "'%.*s' takes %s%u argument%s, not %u",
                 (int)name->size, name->text, qualifier, bound, PLURAL(bound), given);
    return function->usage ? report_hint(compiler->report, "write %s", function->usage)
                           : TEMPERA_BAD_INPUT;
}
