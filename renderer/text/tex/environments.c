// \begin and \end: matrices, cases, aligned equations and arrays.
#include "base/status.h"
#include "renderer/text/tex/commands.h"

// The lengths are those of LaTeX and amsmath for type of 10 points, whose lines are 12 apart.
#define MATRIX(name, opener, closer)                                             \
    {                                                                            \
        name, "c", opener, closer, TEX_TEXT_STYLE, .column_gap = 1, .strut = 1.2 \
    }
#define CASES(name, opener, closer, level)                               \
    {                                                                    \
        name, "l", opener, closer, level, .column_gap = 1, .strut = 1.44 \
    }
#define EQUATIONS(name, columns, pairs)                                                   \
    {                                                                                     \
        name, columns, 0, 0, TEX_DISPLAY_STYLE, pairs, .column_gap = 1, .row_pitch = 1.5, \
                                                       .row_gap = 0.4, .strut = 1.2       \
    }

static const tex_table_form forms[] = {
    EQUATIONS("aligned", "rl", true),
    EQUATIONS("gathered", "c", false),
    EQUATIONS("align", "rl", true),
    EQUATIONS("split", "rl", true),
    EQUATIONS("gather", "c", false),
    EQUATIONS("equation", "c", false),
    MATRIX("matrix", 0, 0),
    MATRIX("pmatrix", '(', ')'),
    MATRIX("bmatrix", '[', ']'),
    MATRIX("Bmatrix", '{', '}'),
    MATRIX("vmatrix", '|', '|'),
    MATRIX("Vmatrix", U'‖', U'‖'),
    CASES("cases", '{', 0, TEX_TEXT_STYLE),
    CASES("dcases", '{', 0, TEX_DISPLAY_STYLE),
    CASES("rcases", 0, '}', TEX_TEXT_STYLE),
    {"array", NULL, 0, 0, TEX_TEXT_STYLE, .column_gap = 1, .strut = 1.2, .margin = 0.5},
    {"smallmatrix", "c", 0, 0, TEX_SCRIPT_STYLE, .column_gap = 0.278, .row_pitch = 0.6,
     .row_gap = 0.15, .margin = 0.167},
    {"subarray", NULL, 0, 0, TEX_SCRIPT_STYLE, .row_pitch = 0.55, .row_gap = 0.085},
};

static const tex_table_form *const aligned = &forms[0], *const gathered = &forms[1];

static tempera_status parse_rules(tex_parser *parser, tex_node *row)
{
    for (;;) {
        tex_token next;
        TRY(tex_next_visible(&parser->stream, &next));
        if (!tex_token_spells(&next, "\\hline"))
            return tex_put_back(&parser->stream, next);
        row->flags |= TEX_RULED;
    }
}

/// As in amsmath, a bracket after a space starts the next row instead.
static tempera_status parse_row_gap(tex_parser *parser, const tex_token *command, tex_node *row)
{
    tex_token next;
    TRY(tex_next_raw(&parser->stream, &next));
    TRY(tex_put_back(&parser->stream, next));
    if (!tex_token_is(&next, '['))
        return TEMPERA_OK;
    tex_tokens length;
    bool given;
    const char *text;
    TRY(tex_read_optional(&parser->stream, &length, &given));
    TRY(tex_spell_word(parser, length, "0em", &text));
    TRY(tex_read_length(parser, command, text, row));
    if (row->flags & TEX_IN_MU)
        return text_error(parser->stream.reporter, command->at,
                          "mu is for spaces along a line; give this length in em or pt");
    return TEMPERA_OK;
}

static tempera_status parse_row(tex_parser *parser, const tex_token *opener, tex_node *row,
                                tex_token *stop)
{
    tex_list cells = {0};
    TRY(parse_rules(parser, row));
    do {
        tex_list content = {0};
        tex_node *cell = tex_add(parser, &cells, TEX_GROUP, TEX_ORDINARY, opener);
        TRY(status_of_memory(cell));
        TRY(tex_parse_list(parser, opener, 0, &content, stop));
        cell->body = content.first;
    } while (tex_token_is(stop, '&'));
    row->body = cells.first;
    return tex_token_spells(stop, "\\\\") ? parse_row_gap(parser, stop, row) : TEMPERA_OK;
}

static tempera_status parse_rows(tex_parser *parser, const tex_token *opener, tex_node *table,
                                 tex_token *stop)
{
    tex_list rows = {0};
    do {
        tex_node *row = tex_add(parser, &rows, TEX_ROW, TEX_NO_CLASS, opener);
        TRY(status_of_memory(row));
        TRY(parse_row(parser, opener, row, stop));
    } while (tex_token_spells(stop, "\\\\"));
    // A last \\ starts no row.
    if (rows.last != rows.first && !rows.last->body->body && !rows.last->body->next)
        rows.last->body = NULL;
    table->body = rows.first;
    return TEMPERA_OK;
}

/// The right side of an equation starts with an empty atom, so that its = has a space before it.
static tempera_status pair_columns(tex_parser *parser, const tex_token *opener, tex_node *table)
{
    for (tex_node *row = table->body; table->form->pairs_columns && row; row = row->next) {
        for (tex_node *left = row->body; left && left->next; left = left->next->next) {
            tex_node *empty = tex_add(parser, &(tex_list){0}, TEX_GROUP, TEX_ORDINARY, opener);
            TRY(status_of_memory(empty));
            empty->next = left->next->body;
            left->next->body = empty;
        }
    }
    return TEMPERA_OK;
}

static tempera_status find_form(const tex_call *call, const char *name, tex_node *table)
{
    size_t size = strcspn(name, "*");
    suggestion search = suggestion_for(name, size);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strncmp(forms[i].name, name, size) == 0 && !forms[i].name[size]) {
            table->form = &forms[i];
            return TEMPERA_OK;
        }
        suggestion_offer(&search, forms[i].name);
    }
    const text_reporter *reporter = call->parser->stream.reporter;
    text_error(reporter, call->token->at, "unknown environment '%.*s'", quoted_size(name, size),
               name);
    if (!suggestion_report(&search, reporter->report))
        report_hint(reporter->report, "there are aligned, gathered, cases, array and the matrices");
    return TEMPERA_BAD_INPUT;
}

static tempera_status parse_columns(const tex_call *call, tex_node *table)
{
    table->text = table->form->columns;
    if (table->text)
        return TEMPERA_OK;
    TRY(tex_parse_word(call->parser, call->token, "c", &table->text));
    if (!table->text[strspn(table->text, "lcr|")] && strpbrk(table->text, "lcr"))
        return TEMPERA_OK;
    return text_error(call->parser->stream.reporter, call->token->at,
                      "'%s' needs its columns as l, c, r and |, as in \\begin{%s}{cc|r}",
                      table->form->name, table->form->name);
}

static tempera_status parse_table(const tex_call *call, const char *name, tex_node *table)
{
    tex_parser *parser = call->parser;
    tex_token stop;
    TRY(parse_columns(call, table));
    TRY(parse_rows(parser, call->token, table, &stop));
    if (!tex_token_spells(&stop, "\\end"))
        return tex_refuse_stop(parser, call->token, &stop);
    const char *ended;
    TRY(tex_parse_word(parser, &stop, name, &ended));
    if (strcmp(name, ended) != 0)
        return text_error(parser->stream.reporter, stop.at, "this should be '\\end{%s}'", name);
    return pair_columns(parser, call->token, table);
}

static tempera_status add_table_fence(const tex_call *call, tex_list *list, tex_class class,
                                      uint32_t character)
{
    tex_node *fence = tex_add(call->parser, list, TEX_FENCE, class, call->token);
    if (fence)
        fence->character = character;
    return status_of_memory(fence);
}

tempera_status tex_parse_environment(const tex_call *call)
{
    const char *name;
    tex_list alone = {0}, fenced = {0};
    TRY(tex_parse_word(call->parser, call->token, "matrix", &name));
    tex_node *table = tex_add(call->parser, &alone, TEX_TABLE, TEX_ORDINARY, call->token);
    TRY(status_of_memory(table));
    TRY(find_form(call, name, table));
    if (!table->form->opener && !table->form->closer) {
        tex_append(call->list, alone);
        return parse_table(call, name, table);
    }
    tex_node *group = tex_call_add(call, TEX_GROUP, TEX_INNER);
    TRY(status_of_memory(group));
    TRY(add_table_fence(call, &fenced, TEX_OPENING, table->form->opener));
    TRY(parse_table(call, name, table));
    tex_append(&fenced, alone);
    group->body = fenced.first;
    return add_table_fence(call, &fenced, TEX_CLOSING, table->form->closer);
}

tempera_status tex_parse_formula(tex_parser *parser, tex_node **out)
{
    tex_token start = {TEX_TOKEN_END, .spelling = "", .at = parser->stream.start}, stop;
    tex_node *table = tex_add(parser, &(tex_list){0}, TEX_TABLE, TEX_ORDINARY, &start);
    TRY(status_of_memory(table));
    TRY(parse_rows(parser, &start, table, &stop));
    if (stop.kind != TEX_TOKEN_END)
        return tex_refuse_stop(parser, NULL, &stop);
    table->form = gathered;
    for (const tex_node *each = table->body; each; each = each->next)
        table->form = each->body && each->body->next ? aligned : table->form;
    table->text = table->form->columns;
    const tex_node *row = table->body, *cell = row && !row->next ? row->body : NULL;
    *out = cell && !cell->next ? cell->body : table;
    return pair_columns(parser, &start, table);
}
