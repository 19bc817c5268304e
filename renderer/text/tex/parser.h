// Parsing a formula by recursive descent. This is the grammar of lists, arguments and scripts, on
// which the commands and the environments build.
#pragma once
#include "renderer/text/shaping/part_names.h"
#include "renderer/text/tex/symbols.h"
#include "renderer/text/tex/tokens.h"

enum {
    TEX_DEEPEST = 100 ///< Groups and arguments within one another.
};

/// What a group's end undoes.
typedef struct {
    tex_alphabet alphabet;
    tex_font font;
    const char *part;
    glyph_ink ink;
    bool in_fences; ///< Straight between \left and \right.
} tex_scope;

typedef struct {
    tex_stream stream;
    part_names *parts;
    /// Each \value still holds its expression, so anything at all may come of it.
    bool values_are_unknown;
    bool in_preamble;
    tex_scope scope;
    uint32_t depth, node_count;
} tex_parser;

/// A list that is being built.
typedef struct {
    tex_node *first, *last;
} tex_list;

void tex_append(tex_list *list, tex_list more);

/// Appends a node in the current scope; NULL if memory ran out.
tex_node *tex_add(tex_parser *parser, tex_list *list, tex_kind kind, tex_class class,
                  const tex_token *cause);
tempera_status tex_add_symbol(tex_parser *parser, tex_list *list, tex_symbol symbol,
                              const tex_token *cause);

/// Moves a node's own glyphs after all that has been parsed so far, in reading order.
static inline void tex_read_last(tex_parser *parser, tex_node *node)
{
    node->order = parser->node_count++;
}

/// Goes one level deeper, or fails at the limit. The caller restores `depth`.
tempera_status tex_descend(tex_parser *parser, const tex_token *cause);

/// Appends atoms up to a token that ends a list, which is left in *stop: the formula's end, `}`,
/// `&`, `$`, \\, \end, \right, or `closer` if that is not zero.
tempera_status tex_parse_list(tex_parser *parser, const tex_token *opener, char closer,
                              tex_list *list, tex_token *stop);

/// Reports a list that `opener` began and that the wrong token ended. `opener` may be NULL.
tempera_status tex_refuse_stop(const tex_parser *parser, const tex_token *opener,
                               const tex_token *stop);

/// Appends an argument of `command`: what is between braces, or else one atom.
tempera_status tex_parse_argument_into(tex_parser *parser, const tex_token *command,
                                       tex_list *list);
tempera_status tex_parse_argument(tex_parser *parser, const tex_token *command, tex_node **out);

/// An argument in square brackets, if one follows.
tempera_status tex_parse_optional(tex_parser *parser, tex_node **out);

/// An argument that is a name or a number. If it holds an unknown value, it reads as `stand_in`.
tempera_status tex_parse_word(tex_parser *parser, const tex_token *command, const char *stand_in,
                              const char **out);
tempera_status tex_spell_word(tex_parser *parser, tex_tokens tokens, const char *stand_in,
                              const char **out);
