// From YAML to expressions: single values, lists and keyframes.
#pragma once
#include "scenes/load/loader.h"

/// Compiles one scalar.
typedef tempera_status scalar_compiler(const site *here, const node *scalar,
                                       const expression **out);

scalar_compiler values_expression;
scalar_compiler values_string; ///< Literal but for its fields.
scalar_compiler values_text;   ///< The same, with scripts, spans and formulas.
scalar_compiler values_tex;    ///< A formula.

/// A var's string is text where a text names the var, and otherwise plain if it can be: "x_{1}" has
/// a subscript in a label, and "run_{n}.csv" has a field in the name of a file.
scalar_compiler values_var_string;

/// A scalar, a list or keyframes, nested to any depth. Messages call it `name`.
tempera_status values_compile(const site *here, const node *given, const char *name,
                              scalar_compiler *compile_scalar, const expression **out);

/// Literal text, as a constant.
tempera_status values_literal(const site *here, const char *text, source_place place,
                              const expression **out);

/// A string with no field, or whose fields are constant.
tempera_status values_word(const site *here, const node *given, const char *name, const char **out);

/// The index of such a word among the key's `choices`.
tempera_status values_choice(const site *here, const node *given, const key_spec *key, int *out);

/// A constant string that names a file, as a path from the working folder.
tempera_status values_path(const site *here, const node *given, const char *name, const char **out);

/// The file that a string just compiled from `scalar` is relative to; "" for the working folder.
const char *values_path_origin(const site *here, const node *scalar);

/// Whether it would compile, as an expression or a plain string, if every name were known; `found`
/// tells if one is not. Nothing is kept or reported.
tempera_status values_try(const site *here, const node *scalar, bool as_string, trial *found);

/// Reports that what was given for `name` must be constant.
tempera_status report_varying(const node *given, const char *name, tempera_report *report);

/// Reports a key that is none of `known`, with the nearest one. `known` ends with NULL.
tempera_status report_unknown_key(const node *key, const char *holder, const char *const *known,
                                  tempera_report *report);

/// The same for each key of a map.
tempera_status check_keys_known(const node *map, const char *holder, const char *const *known,
                                tempera_report *report);

// Type inference. A var has no key to give it a type, so it is an expression if it can be read as
// one, and otherwise text.

/// Whether it is a scalar that reads as text.
bool guess_is_text(const site *here, const node *given);

/// A scalar, a list, keyframes, or a map of constants.
tempera_status guess_compile(const site *here, const node *given, const char *name,
                             const expression **out);
