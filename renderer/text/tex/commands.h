// The commands that are neither symbols nor macros.
#pragma once
#include "renderer/text/tex/parser.h"

typedef struct tex_command tex_command;

/// One use of a command.
typedef struct {
    tex_parser *parser;
    tex_list *list; ///< To append to.
    const tex_token *token;
    const tex_command *command;
} tex_call;

struct tex_command {
    const char *name;
    tempera_status (*parse)(const tex_call *call);
    // Their meaning is up to `parse`.
    uint32_t choice, flags;
};

/// Parses any command that is not a macro, with its arguments. An unknown one is an error.
tempera_status tex_parse_command(tex_parser *parser, tex_list *list, const tex_token *token);

/// NULL if the token is none of these commands.
const tex_command *tex_command_of(const tex_token *token);

static inline tex_node *tex_call_add(const tex_call *call, tex_kind kind, tex_class class)
{
    return tex_add(call->parser, call->list, kind, class, call->token);
}

// In definitions.c.
tempera_status tex_parse_newcommand(const tex_call *call);
tempera_status tex_parse_def(const tex_call *call);
tempera_status tex_parse_operator_declaration(const tex_call *call);

// In environments.c.
tempera_status tex_parse_environment(const tex_call *call);

/// A whole formula. With \\ or & in it, it is set as `gathered` or `aligned` sets it.
tempera_status tex_parse_formula(tex_parser *parser, tex_node **out);

// In fences.c.
tempera_status tex_parse_left(const tex_call *call);
tempera_status tex_parse_middle(const tex_call *call);
tempera_status tex_parse_big(const tex_call *call);

// In lengths.c.
tempera_status tex_parse_space(const tex_call *call);

/// Reads a length such as "-0.5em" into a node's `length` and flags.
tempera_status tex_read_length(const tex_parser *parser, const tex_token *command, const char *text,
                               tex_node *out);

// In words.c.

/// The choices of \text and its kin.
typedef enum {
    TEX_SAME_FONT,
    TEX_UPRIGHT_FONT,
    TEX_BOLD_FONT,
    TEX_ITALIC_FONT,
    TEX_SANS_FONT,
    TEX_MONO_FONT,
} tex_font_change;

tempera_status tex_parse_text(const tex_call *call);

/// Read the first argument of \textcolor or \part, and change the scope by it.
tempera_status tex_enter_color(tex_parser *parser, const tex_token *command);
tempera_status tex_enter_part(tex_parser *parser, const tex_token *command);
