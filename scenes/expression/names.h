// What the names in an expression stand for.
#pragma once
#include "scenes/expression/lexer.h"
#include "scenes/expression/node.h"

typedef struct {
    expression draft; ///< The call's node, without its arguments.
    expression_binding binding;
    const char *usage; ///< NULL for the host's functions.
    bool takes_percentages;
} callee;

/// The host's names come first, so that a later built-in name can break no scene.
tempera_status name_as_value(const expression_compiler *compiler, const token *name,
                             const expression **out);
tempera_status name_as_id(const expression_compiler *compiler, const token *name,
                          const expression **out);
tempera_status name_find_function(const expression_compiler *compiler, const token *name,
                                  callee *out);

/// Checks the count of arguments in the draft.
tempera_status name_check_call(const expression_compiler *compiler, const token *name,
                               const callee *function);
