// A formula as a stream of TeX's tokens, with its macros expanded.
#pragma once
#include "base/arena.h"
#include "base/array.h"
#include "base/suggest.h"
#include "renderer/text/shaping/reporter.h"

enum {
    TEX_MAX_TOKENS = 100000, ///< That macros may give in one formula.
    TEX_MAX_PARAMETERS = 9,
    TEX_MAX_MACROS = 1000,
};

typedef enum {
    TEX_TOKEN_END,
    TEX_TOKEN_CHARACTER, ///< Any white space is one ' '.
    TEX_TOKEN_COMMAND,
    TEX_TOKEN_VALUE, ///< A whole \value{...}, which is spelled by what its braces hold.
} tex_token_kind;

typedef struct {
    tex_token_kind kind;
    uint32_t character;
    const char *spelling; ///< With a command's backslash.
    size_t size;
    const char *at; ///< The place in the formula to blame for it.
} tex_token;

typedef struct {
    const tex_token *items;
    size_t count;
} tex_tokens;

typedef struct tex_macro {
    const struct tex_macro *next;
    const char *name;
    uint32_t parameter_count;
    bool has_default; ///< Its first argument is optional, in square brackets.
    bool is_local;    ///< Defined in the formula, so an error in its body can be shown there.
    tex_tokens body, default_argument;
} tex_macro;

typedef ARRAY(tex_token) tex_token_array;

typedef struct {
    const char *start, *cursor, *end;
    const text_reporter *reporter;
    arena *pool;
    const tex_macro *macros; ///< The newest first.
    size_t macro_count;
    size_t expanded;         ///< Tokens that macros have given so far.
    tex_token_array pending; ///< To read before the cursor's, the last first.
    tex_token_array gathered;
} tex_stream;

static inline bool tex_token_is(const tex_token *token, char character)
{
    return token->kind == TEX_TOKEN_CHARACTER && token->character == (uint32_t)character;
}

bool tex_token_spells(const tex_token *token, const char *command);

/// The next token as it is written.
tempera_status tex_next_raw(tex_stream *stream, tex_token *out);
tempera_status tex_next_raw_visible(tex_stream *stream, tex_token *out);

/// The next token that is not a macro.
tempera_status tex_next(tex_stream *stream, tex_token *out);
tempera_status tex_next_visible(tex_stream *stream, tex_token *out);

/// The first token of an argument. What a macro gives is put in braces, so that it stays whole.
tempera_status tex_next_argument(tex_stream *stream, tex_token *out);

/// Passes over spaces, and over `character` if it comes next.
tempera_status tex_take(tex_stream *stream, char character, bool *taken);

tempera_status tex_put_back(tex_stream *stream, tex_token token);

/// Makes the tokens of a text the next ones. `text` must last as long as the stream.
tempera_status tex_insert(tex_stream *stream, const char *text, size_t size, const char *at);

tempera_status tex_refuse_no_argument(const tex_stream *stream, const tex_token *command);

/// An argument of `command`, unexpanded: one token, or those between braces.
tempera_status tex_read_argument(tex_stream *stream, const tex_token *command, tex_tokens *out);

/// An optional argument in square brackets. *out is left alone if there is none.
tempera_status tex_read_optional(tex_stream *stream, tex_tokens *out, bool *given);

/// The tokens' spellings as one string, without spaces.
tempera_status tex_spell(tex_stream *stream, tex_tokens tokens, const char **out);

void tex_offer_macro_names(const tex_stream *stream, suggestion *search);
void tex_stream_free(tex_stream *stream);
