// The table of commands, and the parsers of those that take only a few lines.
#include "renderer/text/tex/commands.h"

#include <utf8proc.h>

#include "base/status.h"
#include "renderer/text/tex/formula.h"
#include "renderer/text/tex/shorthands.h"

enum {
    COMBINING_SLASH = 0x338,
    IS_BRACE = 1 << 30, ///< An accent that takes limits.
};

/// Adds a node of the kind `choice` around an argument.
static tempera_status parse_wrapper(const tex_call *call)
{
    tex_node *node = tex_call_add(call, (tex_kind)call->command->choice, TEX_ORDINARY);
    TRY(status_of_memory(node));
    node->flags = call->command->flags;
    TRY(tex_parse_argument(call->parser, call->token, &node->body));
    tex_read_last(call->parser, node);
    return TEMPERA_OK;
}

static tempera_status parse_accent(const tex_call *call)
{
    bool is_brace = call->command->flags & IS_BRACE;
    tex_node *node = tex_call_add(call, TEX_ACCENT, is_brace ? TEX_OPERATOR : TEX_ORDINARY);
    TRY(status_of_memory(node));
    node->character = call->command->choice;
    node->flags = call->command->flags & ~(uint32_t)IS_BRACE;
    node->limits = is_brace ? TEX_LIMITS : TEX_NO_LIMITS;
    TRY(tex_parse_argument(call->parser, call->token, &node->body));
    tex_read_last(call->parser, node);
    return TEMPERA_OK;
}

static tempera_status parse_fraction(const tex_call *call)
{
    tex_node *node = tex_call_add(call, TEX_FRACTION, TEX_ORDINARY);
    TRY(status_of_memory(node));
    TRY(tex_parse_argument(call->parser, call->token, &node->body));
    tex_read_last(call->parser, node);
    return tex_parse_argument(call->parser, call->token, &node->second);
}

/// Plain TeX's \over and its kin make a fraction of the whole list in which they stand.
static tempera_status parse_infix_fraction(const tex_call *call)
{
    tex_node *numerator = call->list->first;
    *call->list = (tex_list){0};
    tex_node *node = tex_call_add(call, TEX_FRACTION, TEX_ORDINARY);
    TRY(status_of_memory(node));
    node->body = numerator;
    node->flags = call->command->flags;
    node->character = call->command->choice;
    node->closer = node->character ? ')' : 0;
    tex_list denominator = {0};
    tex_token stop;
    TRY(tex_parse_list(call->parser, call->token, 0, &denominator, &stop));
    node->second = denominator.first;
    node->last_order = call->parser->node_count++;
    return tex_put_back(&call->parser->stream, stop);
}

static tempera_status parse_root(const tex_call *call)
{
    tex_node *node = tex_call_add(call, TEX_RADICAL, TEX_ORDINARY);
    TRY(status_of_memory(node));
    TRY(tex_parse_optional(call->parser, &node->second));
    tex_read_last(call->parser, node);
    return tex_parse_argument(call->parser, call->token, &node->body);
}

static tempera_status parse_class(const tex_call *call)
{
    tex_node *node = tex_call_add(call, TEX_GROUP, (tex_class)call->command->choice);
    TRY(status_of_memory(node));
    node->limits = node->class == TEX_OPERATOR ? TEX_DISPLAY_LIMITS : TEX_NO_LIMITS;
    return tex_parse_argument(call->parser, call->token, &node->body);
}

/// A group of one atom, as a new style or alphabet makes it, keeps that atom's class.
static tex_class class_of_list(const tex_node *list)
{
    bool is_one_sign =
        list && !list->next && (list->class == TEX_BINARY || list->class == TEX_RELATION);
    return is_one_sign ? list->class : TEX_ORDINARY;
}

static tempera_status add_in_alphabet(const tex_call *call, tex_alphabet alphabet)
{
    tex_node *node = tex_call_add(call, TEX_GROUP, TEX_ORDINARY);
    TRY(status_of_memory(node));
    call->parser->scope.alphabet = alphabet;
    TRY(tex_parse_argument(call->parser, call->token, &node->body));
    call->parser->scope.alphabet = node->alphabet;
    return TEMPERA_OK;
}

static tempera_status parse_alphabet(const tex_call *call)
{
    TRY(add_in_alphabet(call, (tex_alphabet)call->command->choice));
    call->list->last->class = class_of_list(call->list->last->body);
    return TEMPERA_OK;
}

static tempera_status switch_alphabet(const tex_call *call)
{
    call->parser->scope.alphabet = (tex_alphabet)call->command->choice;
    return TEMPERA_OK;
}

static tempera_status parse_operator_name(const tex_call *call)
{
    bool has_star;
    TRY(tex_take(&call->parser->stream, '*', &has_star));
    TRY(add_in_alphabet(call, TEX_ROMAN));
    tex_node *node = call->list->last;
    node->class = TEX_OPERATOR;
    node->limits = has_star ? TEX_DISPLAY_LIMITS : TEX_NO_LIMITS;
    for (tex_node *letter = node->body; letter; letter = letter->next) {
        if (letter->kind == TEX_SYMBOL && letter->character == U'−') {
            letter->character = '-';
            letter->class = TEX_ORDINARY;
        }
    }
    return TEMPERA_OK;
}

/// An operator such as \sin, which is spelled as its command is.
static tempera_status parse_function(const tex_call *call)
{
    tex_node *node = tex_call_add(call, TEX_GROUP, TEX_OPERATOR);
    TRY(status_of_memory(node));
    tex_list letters = {0};
    for (const char *at = call->command->name + 1; *at; at++) {
        TRY(tex_add_symbol(call->parser, &letters, (tex_symbol){(uint32_t)*at, TEX_ORDINARY},
                           call->token));
        letters.last->alphabet = TEX_ROMAN;
    }
    node->body = letters.first;
    node->limits = (tex_limits)call->command->choice;
    return TEMPERA_OK;
}

static tempera_status set_limits(const tex_call *call)
{
    tex_node *last = call->list->last;
    if (!last || last->class != TEX_OPERATOR)
        return text_error(call->parser->stream.reporter, call->token->at,
                          "'%s' must follow an operator, such as \\sum", call->command->name);
    last->limits = (tex_limits)call->command->choice;
    return TEMPERA_OK;
}

/// \overset and \underset. An outer group leaves room for scripts beside the whole.
static tempera_status parse_stack(const tex_call *call)
{
    tex_list inner = {0};
    tex_node *group = tex_call_add(call, TEX_GROUP, TEX_ORDINARY);
    tex_node *node = tex_add(call->parser, &inner, TEX_GROUP, TEX_ORDINARY, call->token);
    TRY(status_of_memory(group && node));
    TRY(tex_parse_argument(call->parser, call->token,
                           call->command->flags & TEX_UNDER ? &node->subscript
                                                            : &node->superscript));
    TRY(tex_parse_argument(call->parser, call->token, &node->body));
    node->limits = TEX_LIMITS;
    group->body = node;
    group->class = class_of_list(node->body);
    return TEMPERA_OK;
}

static tempera_status parse_arrow(const tex_call *call)
{
    tex_node *node = tex_call_add(call, TEX_ARROW, TEX_RELATION);
    TRY(status_of_memory(node));
    node->character = call->command->choice;
    node->limits = TEX_LIMITS;
    TRY(tex_parse_optional(call->parser, &node->subscript));
    return tex_parse_argument(call->parser, call->token, &node->superscript);
}

static tempera_status parse_style(const tex_call *call)
{
    tex_node *node = tex_call_add(call, TEX_STYLE, TEX_NO_CLASS);
    TRY(status_of_memory(node));
    node->level = (tex_level)call->command->choice;
    return TEMPERA_OK;
}

/// As in amsmath, dots before a sign such as + or = are raised to its level.
static tempera_status parse_dots(const tex_call *call)
{
    tex_stream *stream = &call->parser->stream;
    tex_token next;
    TRY(tex_next_visible(stream, &next));
    TRY(tex_put_back(stream, next));
    tex_symbol symbol = {.class = TEX_ORDINARY};
    if (next.kind == TEX_TOKEN_CHARACTER)
        symbol = tex_symbol_typed(next.character);
    else if (next.kind == TEX_TOKEN_COMMAND)
        tex_symbol_named(next.spelling, next.size, &symbol);
    bool is_raised =
        symbol.class == TEX_BINARY || symbol.class == TEX_RELATION || symbol.class == TEX_OPERATOR;
    const char *dots = is_raised ? "\\cdots" : "\\ldots";
    return tex_insert(stream, dots, strlen(dots), call->token->at);
}

/// Takes Unicode's negated symbol where it has one, and otherwise strikes the symbol through.
static tempera_status parse_not(const tex_call *call)
{
    tex_list negated = {0};
    TRY(tex_parse_argument_into(call->parser, call->token, &negated));
    tex_node *sign = negated.first;
    utf8proc_int32_t pair[] = {sign ? (utf8proc_int32_t)sign->character : 0, COMBINING_SLASH};
    if (sign && sign->kind == TEX_SYMBOL &&
        utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) == 1) {
        sign->character = (uint32_t)pair[0];
        tex_append(call->list, negated);
        return TEMPERA_OK;
    }
    tex_node *node = tex_call_add(call, TEX_STRIKE, class_of_list(sign));
    TRY(status_of_memory(node));
    node->body = sign;
    node->character = '/';
    return TEMPERA_OK;
}

static tempera_status switch_color(const tex_call *call)
{
    return tex_enter_color(call->parser, call->token);
}

/// The atoms of a coloured or named part join the list itself, so that their spacing stays.
static tempera_status parse_span(const tex_call *call)
{
    const tex_scope outer = call->parser->scope;
    TRY((call->command->choice ? tex_enter_part : tex_enter_color)(call->parser, call->token));
    TRY(tex_parse_argument_into(call->parser, call->token, call->list));
    call->parser->scope = outer;
    return TEMPERA_OK;
}

static tempera_status skip_argument(const tex_call *call)
{
    tex_tokens unused;
    return tex_read_argument(&call->parser->stream, call->token, &unused);
}

static tempera_status refuse_value(const tex_call *call)
{
    return text_error(call->parser->stream.reporter, call->token->at,
                      "'\\value' needs an expression in braces, as in \\value{t:.2f}");
}

static tempera_status refuse_hline(const tex_call *call)
{
    return text_error(call->parser->stream.reporter, call->token->at,
                      "'\\hline' must start a row of an array or a matrix");
}

#define BIG(name, size)                                                                      \
    {name, tex_parse_big, size, TEX_ORDINARY}, {name "l", tex_parse_big, size, TEX_OPENING}, \
        {name "r", tex_parse_big, size, TEX_CLOSING},                                        \
    {                                                                                        \
        name "m", tex_parse_big, size, TEX_RELATION                                          \
    }
#define FUNCTION(name)                                \
    {                                                 \
        name, parse_function, .choice = TEX_NO_LIMITS \
    }
#define LIMIT(name)                                        \
    {                                                      \
        name, parse_function, .choice = TEX_DISPLAY_LIMITS \
    }

// clang-format off
static const tex_command commands[] = {
    {"\\frac", parse_fraction, 0, 0},
    {"\\over", parse_infix_fraction, 0, 0},
    {"\\atop", parse_infix_fraction, 0, TEX_NO_BAR},
    {"\\choose", parse_infix_fraction, '(', TEX_NO_BAR},
    {"\\sqrt", parse_root, 0, 0},
    {"\\left", tex_parse_left, 0, 0},
    {"\\middle", tex_parse_middle, 0, 0},
    BIG("\\big", 0), BIG("\\Big", 1), BIG("\\bigg", 2), BIG("\\Bigg", 3),
    {"\\begin", tex_parse_environment, 0, 0},
    {"\\hline", refuse_hline, 0, 0},

    // Accents are Unicode's combining marks.
    {"\\grave", parse_accent, 0x300, 0},
    {"\\acute", parse_accent, 0x301, 0},
    {"\\hat", parse_accent, 0x302, 0},
    {"\\tilde", parse_accent, 0x303, 0},
    {"\\bar", parse_accent, 0x304, 0},
    {"\\breve", parse_accent, 0x306, 0},
    {"\\dot", parse_accent, 0x307, 0},
    {"\\ddot", parse_accent, 0x308, 0},
    {"\\dddot", parse_accent, 0x20DB, 0},
    {"\\ddddot", parse_accent, 0x20DC, 0},
    {"\\mathring", parse_accent, 0x30A, 0},
    {"\\check", parse_accent, 0x30C, 0},
    {"\\vec", parse_accent, 0x20D7, 0},
    {"\\widehat", parse_accent, 0x302, TEX_WIDE},
    {"\\widetilde", parse_accent, 0x303, TEX_WIDE},
    {"\\widecheck", parse_accent, 0x30C, TEX_WIDE},
    {"\\overleftarrow", parse_accent, 0x20D6, TEX_WIDE},
    {"\\overrightarrow", parse_accent, 0x20D7, TEX_WIDE},
    {"\\overleftrightarrow", parse_accent, 0x20E1, TEX_WIDE},
    {"\\underleftarrow", parse_accent, 0x20EE, TEX_WIDE | TEX_UNDER},
    {"\\underrightarrow", parse_accent, 0x20EF, TEX_WIDE | TEX_UNDER},
    {"\\overbrace", parse_accent, U'⏞', TEX_WIDE | IS_BRACE},
    {"\\underbrace", parse_accent, U'⏟', TEX_WIDE | IS_BRACE | TEX_UNDER},
    {"\\overbracket", parse_accent, U'⎴', TEX_WIDE | IS_BRACE},
    {"\\underbracket", parse_accent, U'⎵', TEX_WIDE | IS_BRACE | TEX_UNDER},
    {"\\overparen", parse_accent, U'⏜', TEX_WIDE | IS_BRACE},
    {"\\underparen", parse_accent, U'⏝', TEX_WIDE | IS_BRACE | TEX_UNDER},
    {"\\overline", parse_wrapper, TEX_BAR, 0},
    {"\\underline", parse_wrapper, TEX_BAR, TEX_UNDER},
    {"\\overset", parse_stack, 0, 0},
    {"\\underset", parse_stack, 0, TEX_UNDER},
    {"\\xrightarrow", parse_arrow, U'→', 0},
    {"\\xleftarrow", parse_arrow, U'←', 0},
    {"\\xleftrightarrow", parse_arrow, U'↔', 0},
    {"\\xRightarrow", parse_arrow, U'⇒', 0},
    {"\\xLeftarrow", parse_arrow, U'⇐', 0},
    {"\\xLeftrightarrow", parse_arrow, U'⇔', 0},
    {"\\xmapsto", parse_arrow, U'↦', 0},
    {"\\xrightleftharpoons", parse_arrow, U'⇌', 0},
    {"\\boxed", parse_wrapper, TEX_FRAME, 0},
    {"\\cancel", parse_wrapper, TEX_STRIKE, 0},
    {"\\not", parse_not, 0, 0},
    {"\\dots", parse_dots, 0, 0},

    FUNCTION("\\sin"), FUNCTION("\\cos"), FUNCTION("\\tan"), FUNCTION("\\cot"), FUNCTION("\\sec"),
    FUNCTION("\\csc"), FUNCTION("\\arcsin"), FUNCTION("\\arccos"), FUNCTION("\\arctan"),
    FUNCTION("\\sinh"), FUNCTION("\\cosh"), FUNCTION("\\tanh"), FUNCTION("\\coth"),
    FUNCTION("\\exp"), FUNCTION("\\log"), FUNCTION("\\ln"), FUNCTION("\\lg"), FUNCTION("\\arg"),
    FUNCTION("\\deg"), FUNCTION("\\dim"), FUNCTION("\\hom"), FUNCTION("\\ker"),
    LIMIT("\\lim"), LIMIT("\\max"), LIMIT("\\min"), LIMIT("\\sup"), LIMIT("\\inf"), LIMIT("\\det"),
    LIMIT("\\gcd"), LIMIT("\\Pr"),
    {"\\operatorname", parse_operator_name, 0, 0},
    {"\\limits", set_limits, TEX_LIMITS, 0},
    {"\\nolimits", set_limits, TEX_NO_LIMITS, 0},
    {"\\mathord", parse_class, TEX_ORDINARY, 0},
    {"\\mathop", parse_class, TEX_OPERATOR, 0},
    {"\\mathbin", parse_class, TEX_BINARY, 0},
    {"\\mathrel", parse_class, TEX_RELATION, 0},
    {"\\mathopen", parse_class, TEX_OPENING, 0},
    {"\\mathclose", parse_class, TEX_CLOSING, 0},
    {"\\mathpunct", parse_class, TEX_PUNCTUATION, 0},
    {"\\mathinner", parse_class, TEX_INNER, 0},

    {"\\mathnormal", parse_alphabet, TEX_USUAL_LETTERS, 0},
    {"\\mathrm", parse_alphabet, TEX_ROMAN, 0},
    {"\\mathit", parse_alphabet, TEX_ITALIC, 0},
    {"\\mathbf", parse_alphabet, TEX_BOLD, 0},
    {"\\boldsymbol", parse_alphabet, TEX_BOLD_ITALIC, 0},
    {"\\bm", parse_alphabet, TEX_BOLD_ITALIC, 0},
    {"\\mathcal", parse_alphabet, TEX_CALLIGRAPHIC, 0},
    {"\\mathscr", parse_alphabet, TEX_CALLIGRAPHIC, 0},
    {"\\mathfrak", parse_alphabet, TEX_FRAKTUR, 0},
    {"\\mathbb", parse_alphabet, TEX_DOUBLE_STRUCK, 0},
    {"\\mathsf", parse_alphabet, TEX_SANS, 0},
    {"\\mathtt", parse_alphabet, TEX_MONO, 0},
    {"\\rm", switch_alphabet, TEX_ROMAN, 0},
    {"\\it", switch_alphabet, TEX_ITALIC, 0},
    {"\\bf", switch_alphabet, TEX_BOLD, 0},
    {"\\cal", switch_alphabet, TEX_CALLIGRAPHIC, 0},
    {"\\text", tex_parse_text, TEX_SAME_FONT, 0},
    {"\\mbox", tex_parse_text, TEX_SAME_FONT, 0},
    {"\\textrm", tex_parse_text, TEX_UPRIGHT_FONT, 0},
    {"\\textnormal", tex_parse_text, TEX_UPRIGHT_FONT, 0},
    {"\\textbf", tex_parse_text, TEX_BOLD_FONT, 0},
    {"\\textit", tex_parse_text, TEX_ITALIC_FONT, 0},
    {"\\emph", tex_parse_text, TEX_ITALIC_FONT, 0},
    {"\\textsf", tex_parse_text, TEX_SANS_FONT, 0},
    {"\\texttt", tex_parse_text, TEX_MONO_FONT, 0},
    {"\\displaystyle", parse_style, TEX_DISPLAY_STYLE, 0},
    {"\\textstyle", parse_style, TEX_TEXT_STYLE, 0},
    {"\\scriptstyle", parse_style, TEX_SCRIPT_STYLE, 0},
    {"\\scriptscriptstyle", parse_style, TEX_SCRIPTSCRIPT_STYLE, 0},
    {"\\color", switch_color, 0, 0},
    {"\\textcolor", parse_span, false, 0},
    {"\\part", parse_span, true, 0},
    {"\\value", refuse_value, 0, 0},

    {"\\hspace", tex_parse_space, 0, 0},
    {"\\mspace", tex_parse_space, 0, 0},
    {"\\hskip", tex_parse_space, 0, 0},
    {"\\mskip", tex_parse_space, 0, 0},
    {"\\kern", tex_parse_space, 0, 0},
    {"\\mkern", tex_parse_space, 0, 0},
    {"\\phantom", parse_wrapper, TEX_PHANTOM, TEX_NO_INK},
    {"\\hphantom", parse_wrapper, TEX_PHANTOM, TEX_NO_INK | TEX_NO_HEIGHT},
    {"\\vphantom", parse_wrapper, TEX_PHANTOM, TEX_NO_INK | TEX_NO_WIDTH},
    {"\\smash", parse_wrapper, TEX_PHANTOM, TEX_NO_HEIGHT},
    {"\\mathllap", parse_wrapper, TEX_PHANTOM, TEX_NO_WIDTH | TEX_LAP_LEFT},
    {"\\mathrlap", parse_wrapper, TEX_PHANTOM, TEX_NO_WIDTH | TEX_LAP_RIGHT},
    {"\\mathclap", parse_wrapper, TEX_PHANTOM, TEX_NO_WIDTH | TEX_LAP_LEFT | TEX_LAP_RIGHT},

    {"\\newcommand", tex_parse_newcommand, 0, 0},
    {"\\renewcommand", tex_parse_newcommand, 0, 0},
    {"\\providecommand", tex_parse_newcommand, true, 0},
    {"\\def", tex_parse_def, 0, 0},
    {"\\DeclareMathOperator", tex_parse_operator_declaration, 0, 0},
    {"\\label", skip_argument, 0, 0},
};
// clang-format on

const tex_command *tex_command_of(const tex_token *token)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (tex_token_spells(token, commands[i].name))
            return &commands[i];
    return NULL;
}

bool tex_knows_command(const char *name, size_t size)
{
    tex_token token = {TEX_TOKEN_COMMAND, .spelling = name, .size = size};
    for (const tex_shorthand *macro = tex_shorthands; macro->name; macro++)
        if (tex_token_spells(&token, macro->name))
            return true;
    tex_symbol symbol;
    return tex_command_of(&token) || tex_symbol_named(name, size, &symbol);
}

static tempera_status refuse_unknown(const tex_parser *parser, const tex_token *token)
{
    tempera_report *report = parser->stream.reporter->report;
    text_error(parser->stream.reporter, token->at, "unknown command '%.*s'",
               quoted_size(token->spelling, token->size), token->spelling);
    suggestion search = suggestion_for(token->spelling, token->size);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        suggestion_offer(&search, commands[i].name);
    for (size_t i = 0; tex_symbol_name_at(i); i++)
        suggestion_offer(&search, tex_symbol_name_at(i));
    tex_offer_macro_names(&parser->stream, &search);
    if (suggestion_report(&search, report))
        return TEMPERA_BAD_INPUT;
    return report_hint(report, "define it with \\newcommand, here or in the scene's 'macros'");
}

tempera_status tex_parse_command(tex_parser *parser, tex_list *list, const tex_token *token)
{
    const tex_command *command = tex_command_of(token);
    if (command)
        return command->parse(&(tex_call){parser, list, token, command});
    tex_symbol symbol;
    return tex_symbol_named(token->spelling, token->size, &symbol)
               ? tex_add_symbol(parser, list, symbol, token)
               : refuse_unknown(parser, token);
}
