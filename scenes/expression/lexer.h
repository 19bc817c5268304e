// An expression's text as tokens, each with its place.
#pragma once
#include <string.h>

#include "base/report.h"
#include "scenes/expression/text_jump.h"

typedef enum {
    TOKEN_END,
    TOKEN_NUMBER, ///< Perhaps with a unit of time.
    TOKEN_NAME,
    TOKEN_STRING, ///< With its quotes.
    TOKEN_HEX_COLOR,
    TOKEN_SYMBOL, ///< An operator, a bracket, or any character that starts nothing else.
} token_kind;

typedef struct {
    token_kind kind;
    const char *text;
    size_t size;
    double number;
    source_place place;
} token;

typedef struct {
    const char *text, *at, *end;
    source_place place; ///< Of `at`.
    const text_jump *next_jump;
} lexer;

/// `jumps` may be NULL.
lexer lexer_open(const char *text, size_t size, source_place place, const text_jump *jumps);
void lexer_skip(lexer *reader, size_t size);
token lexer_next(lexer *reader);

/// Whether the token is this symbol or name.
static inline bool token_is(const token *found, const char *spelling)
{
    return found->size && *found->text == *spelling && found->size == strlen(spelling) &&
           memcmp(found->text, spelling, found->size) == 0;
}
