#include "renderer/text/tex/tokens.h"

#include <string.h>

#include "base/markup.h"
#include "base/status.h"
#include "base/utf8.h"
#include "renderer/text/tex/shorthands.h"

enum {
    COLOR_DIGITS = 6
};

bool tex_token_spells(const tex_token *token, const char *command)
{
    return token->kind == TEX_TOKEN_COMMAND && token->spelling[1] == command[1] &&
           strncmp(token->spelling, command, token->size) == 0 && !command[token->size];
}

static const char *past_spaces(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r'))
        at++;
    return at;
}

static const char *past_comments(const char *at, const char *end)
{
    while (at < end && *at == '%') {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        at = newline ? past_spaces(newline, end) : end;
    }
    return at;
}

static void scan_command(const char **cursor, const char *end, tex_token *out)
{
    const char *start = *cursor, *at = start + 1;
    size_t value_size = markup_value_size(start, end);
    if (value_size) {
        out->kind = TEX_TOKEN_VALUE;
        out->spelling = start + strlen(MARKUP_VALUE);
        out->size = value_size - strlen(MARKUP_VALUE) - 1;
        *cursor += value_size;
        return;
    }
    while (at < end && ascii_is_letter(*at))
        at++;
    bool is_word = at > start + 1;
    if (!is_word)
        utf8_next(&at, end);
    out->kind = TEX_TOKEN_COMMAND;
    out->size = (size_t)(at - start);
    if (ascii_is_space(start[1]))
        out->spelling = "\\ ";
    *cursor = is_word ? past_spaces(at, end) : at;
}

static tex_token scan(const char **cursor, const char *end)
{
    const char *start = *cursor;
    tex_token token = {TEX_TOKEN_END, .spelling = start, .at = start};
    if (start == end)
        return token;
    token.kind = TEX_TOKEN_CHARACTER;
    if (*start == '\\' && start + 1 < end) {
        scan_command(cursor, end, &token);
    } else if (past_spaces(start, end) > start) {
        *cursor = past_spaces(start, end);
        token = (tex_token){TEX_TOKEN_CHARACTER, ' ', " ", 1, start};
    } else {
        token.character = utf8_next(cursor, end);
        token.size = (size_t)(*cursor - start);
    }
    // Straight after a number, % is surely meant as per cent, and not to hide the rest of the line.
    if (token.kind != TEX_TOKEN_VALUE && !ascii_is_digit(*start))
        *cursor = past_comments(*cursor, end);
    return token;
}

tempera_status tex_next_raw(tex_stream *stream, tex_token *out)
{
    if (stream->pending.count) {
        *out = stream->pending.items[--stream->pending.count];
        return TEMPERA_OK;
    }
    if (stream->cursor == stream->start)
        stream->cursor = past_comments(stream->cursor, stream->end);
    *out = scan(&stream->cursor, stream->end);
    if (out->kind != TEX_TOKEN_CHARACTER || out->character >= ' ')
        return TEMPERA_OK;
    text_error(stream->reporter, out->at, "this formula holds the control character U+%04X",
               out->character);
    return report_hint(stream->reporter->report,
                       "in double quotes, YAML reads a backslash as an escape: use single quotes");
}

tempera_status tex_next_raw_visible(tex_stream *stream, tex_token *out)
{
    do
        TRY(tex_next_raw(stream, out));
    while (tex_token_is(out, ' '));
    return TEMPERA_OK;
}

tempera_status tex_put_back(tex_stream *stream, tex_token token)
{
    return status_of_memory(ARRAY_PUSH(&stream->pending, token));
}

tempera_status tex_take(tex_stream *stream, char character, bool *taken)
{
    tex_token next;
    TRY(tex_next_raw_visible(stream, &next));
    *taken = tex_token_is(&next, character);
    return *taken ? TEMPERA_OK : tex_put_back(stream, next);
}

static tempera_status keep_gathered(tex_stream *stream, tex_tokens *out)
{
    *out = (tex_tokens){NULL, stream->gathered.count};
    if (!out->count)
        return TEMPERA_OK;
    out->items = arena_copy(stream->pool, stream->gathered.items, out->count * sizeof(tex_token));
    return status_of_memory(out->items);
}

static tempera_status scan_all(tex_stream *stream, const char *text, size_t size, tex_tokens *out)
{
    stream->gathered.count = 0;
    for (const char *cursor = text; cursor < text + size;)
        TRY(status_of_memory(ARRAY_PUSH(&stream->gathered, scan(&cursor, text + size))));
    return keep_gathered(stream, out);
}

static tempera_status count_tokens(tex_stream *stream, size_t count, const char *at)
{
    stream->expanded += count;
    if (stream->expanded <= TEX_MAX_TOKENS)
        return TEMPERA_OK;
    text_error(stream->reporter, at, "this formula expands past the limit of %d tokens",
               TEX_MAX_TOKENS);
    return report_hint(stream->reporter->report, "does a macro use itself?");
}

/// With `at`, the tokens are blamed on that place.
static tempera_status push_tokens(tex_stream *stream, tex_tokens tokens, const char *at)
{
    for (size_t i = tokens.count; i-- > 0;) {
        tex_token token = tokens.items[i];
        token.at = at ? at : token.at;
        TRY(count_tokens(stream, 1, token.at));
        TRY(tex_put_back(stream, token));
    }
    return TEMPERA_OK;
}

tempera_status tex_insert(tex_stream *stream, const char *text, size_t size, const char *at)
{
    tex_tokens tokens;
    TRY(scan_all(stream, text, size, &tokens));
    return push_tokens(stream, tokens, at);
}

/// Gathers the tokens up to `closer`, outside any braces.
static tempera_status read_balanced(tex_stream *stream, const tex_token *opener, char closer,
                                    tex_tokens *out)
{
    stream->gathered.count = 0;
    for (int depth = 0;;) {
        tex_token next;
        TRY(tex_next_raw(stream, &next));
        if (!depth && tex_token_is(&next, closer))
            break;
        depth += tex_token_is(&next, '{') - tex_token_is(&next, '}');
        if (next.kind == TEX_TOKEN_END || depth < 0)
            return text_error(stream->reporter, opener->at, "this '%c' is never closed",
                              *opener->spelling);
        TRY(status_of_memory(ARRAY_PUSH(&stream->gathered, next)));
    }
    TRY(count_tokens(stream, stream->gathered.count, opener->at));
    return keep_gathered(stream, out);
}

tempera_status tex_refuse_no_argument(const tex_stream *stream, const tex_token *command)
{
    return text_error(stream->reporter, command->at, "'%.*s' lacks an argument",
                      quoted_size(command->spelling, command->size), command->spelling);
}

tempera_status tex_read_argument(tex_stream *stream, const tex_token *command, tex_tokens *out)
{
    *out = (tex_tokens){0};
    tex_token first;
    TRY(tex_next_raw_visible(stream, &first));
    if (tex_token_is(&first, '{'))
        return read_balanced(stream, &first, '}', out);
    if (first.kind == TEX_TOKEN_END || tex_token_is(&first, '}'))
        return tex_refuse_no_argument(stream, command);
    *out = (tex_tokens){arena_copy(stream->pool, &first, sizeof first), 1};
    return status_of_memory(out->items);
}

tempera_status tex_read_optional(tex_stream *stream, tex_tokens *out, bool *given)
{
    tex_token first;
    TRY(tex_next_raw_visible(stream, &first));
    *given = tex_token_is(&first, '[');
    return *given ? read_balanced(stream, &first, ']', out) : tex_put_back(stream, first);
}

tempera_status tex_spell(tex_stream *stream, tex_tokens tokens, const char **out)
{
    size_t size = 0;
    for (size_t i = 0; i < tokens.count; i++)
        size += tokens.items[i].size;
    char *text = arena_take(stream->pool, size + 1, 1);
    TRY(status_of_memory(text));
    *out = text;
    for (size_t i = 0; i < tokens.count; i++)
        if (!tex_token_is(&tokens.items[i], ' '))
            text = mempcpy(text, tokens.items[i].spelling, tokens.items[i].size);
    return TEMPERA_OK;
}

/// The parameter that starts at this token of a macro's body, counted from 1; or zero.
static uint32_t parameter_at(const tex_macro *macro, size_t index)
{
    const tex_token *tokens = macro->body.items + index;
    size_t left = macro->body.count - index;
    if (left < 2 || !tex_token_is(tokens, '#') || tokens[1].kind != TEX_TOKEN_CHARACTER)
        return 0;
    size_t digits = 0;
    while (digits < COLOR_DIGITS && digits + 1 < left && tokens[digits + 1].size == 1 &&
           ascii_hex_digit(*tokens[digits + 1].spelling) >= 0)
        digits++;
    uint32_t number = tokens[1].character - '0';
    return digits < COLOR_DIGITS && number <= macro->parameter_count ? number : 0;
}

static tempera_status push_body(tex_stream *stream, const tex_macro *macro,
                                const tex_tokens *arguments, const char *used_at)
{
    for (size_t i = macro->body.count; i-- > 0;) {
        uint32_t parameter = i ? parameter_at(macro, i - 1) : 0;
        i -= parameter > 0;
        if (parameter)
            TRY(push_tokens(stream, arguments[parameter - 1], NULL));
        else
            TRY(push_tokens(stream, (tex_tokens){macro->body.items + i, 1},
                            macro->is_local ? NULL : used_at));
    }
    return count_tokens(stream, 1 + macro->body.count, used_at);
}

static tempera_status expand(tex_stream *stream, const tex_macro *macro, const tex_token *use,
                             bool in_braces)
{
    tex_tokens arguments[TEX_MAX_PARAMETERS] = {macro->default_argument};
    bool given;
    if (macro->has_default)
        TRY(tex_read_optional(stream, arguments, &given));
    for (uint32_t i = macro->has_default; i < macro->parameter_count; i++)
        TRY(tex_read_argument(stream, use, &arguments[i]));
    if (in_braces)
        TRY(tex_insert(stream, "}", 1, use->at));
    TRY(push_body(stream, macro, arguments, use->at));
    return in_braces ? tex_insert(stream, "{", 1, use->at) : TEMPERA_OK;
}

/// *out gets no name if the token is not a macro.
static tempera_status find_macro(tex_stream *stream, const tex_token *token, tex_macro *out)
{
    *out = (tex_macro){0};
    if (token->kind != TEX_TOKEN_COMMAND)
        return TEMPERA_OK;
    for (const tex_macro *macro = stream->macros; macro; macro = macro->next) {
        if (tex_token_spells(token, macro->name)) {
            *out = *macro;
            return TEMPERA_OK;
        }
    }
    for (const tex_shorthand *built_in = tex_shorthands; built_in->name; built_in++) {
        if (tex_token_spells(token, built_in->name)) {
            *out = (tex_macro){.name = built_in->name,
                               .parameter_count = strstr(built_in->body, "#2")   ? 2
                                                  : strstr(built_in->body, "#1") ? 1
                                                                                 : 0};
            return scan_all(stream, built_in->body, strlen(built_in->body), &out->body);
        }
    }
    return TEMPERA_OK;
}

tempera_status tex_next(tex_stream *stream, tex_token *out)
{
    for (;;) {
        tex_macro macro;
        TRY(tex_next_raw(stream, out));
        TRY(find_macro(stream, out, &macro));
        if (!macro.name)
            return TEMPERA_OK;
        TRY(expand(stream, &macro, out, false));
    }
}

tempera_status tex_next_visible(tex_stream *stream, tex_token *out)
{
    do
        TRY(tex_next(stream, out));
    while (tex_token_is(out, ' '));
    return TEMPERA_OK;
}

tempera_status tex_next_argument(tex_stream *stream, tex_token *out)
{
    tex_macro macro;
    TRY(tex_next_raw_visible(stream, out));
    TRY(find_macro(stream, out, &macro));
    if (!macro.name)
        return TEMPERA_OK;
    TRY(expand(stream, &macro, out, true));
    return tex_next_raw(stream, out);
}

void tex_offer_macro_names(const tex_stream *stream, suggestion *search)
{
    for (const tex_macro *macro = stream->macros; macro; macro = macro->next)
        suggestion_offer(search, macro->name);
    for (const tex_shorthand *built_in = tex_shorthands; built_in->name; built_in++)
        suggestion_offer(search, built_in->name);
}

void tex_stream_free(tex_stream *stream)
{
    ARRAY_FREE(&stream->pending);
    ARRAY_FREE(&stream->gathered);
}
