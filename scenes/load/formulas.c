#include "scenes/load/formulas.h"

#include <string.h>

#include "base/markup.h"
#include "base/utf8.h"
#include "renderer/text/tex/formula.h"
#include "scenes/document/hints.h"
#include "scenes/model/scene_keys.h"

enum {
    LONGEST_COMMAND = 32,
    /// After a tab, fewer letters than this may well be a word of their own, as "an" is.
    UNMISTAKABLE_LETTERS = 4,
};

static source_place locate(const void *context, const char *at)
{
    const node *scalar = context;
    uintptr_t offset = (uintptr_t)at - (uintptr_t)scalar->text;
    return node_place_within(scalar, offset <= scalar->count ? offset : 0);
}

static text_reporter reporter_for(const node *scalar, tempera_report *report)
{
    return (text_reporter){report, node_text_place(scalar), locate, scalar};
}

/// A macro's " #1" starts a comment in a YAML scalar that has no quotes.
static tempera_status with_comment_hint(tempera_status status, const node *scalar,
                                        tempera_report *report)
{
    if (status == TEMPERA_BAD_INPUT && scalar->style == NODE_PLAIN && scalar->before_comment)
        report_hint(report,
                    "YAML takes a # after a space for a comment: put this in single quotes");
    return status;
}

tempera_status formulas_check(void *host, const char *tex, size_t size)
{
    const site *here = host;
    text_reporter reporter = reporter_for(here->markup, here->work->report);
    return with_comment_hint(tex_check(tex, size, here->view->macros, &reporter), here->markup,
                             reporter.report);
}

static size_t count_letters(const char *text)
{
    size_t count = 0;
    while (ascii_is_letter(text[count]))
        count++;
    return count;
}

static tempera_status check_escape(const node *scalar, const char *at, bool in_formula,
                                   tempera_report *report)
{
    static const char controls[] = "\a\b\t\n\v\f\r\033", escapes[] = "abtnvfre";
    const char *control = *at ? strchr(controls, *at) : NULL;
    size_t letters = control ? count_letters(at + 1) : 0;
    if (!letters || letters > LONGEST_COMMAND)
        return TEMPERA_OK;
    char command[LONGEST_COMMAND + 3] = {'\\', escapes[control - controls]};
    memcpy(command + 2, at + 1, letters);
    // If the text holds a real backslash, its author knows to double them, and so meant this \n.
    bool is_suspect = *at == '\n' ? in_formula && !strchr(scalar->text, '\\')
                                  : in_formula || *at != '\t' || letters >= UNMISTAKABLE_LETTERS;
    if (!is_suspect || !tex_knows_command(command, letters + 2))
        return TEMPERA_OK;
    report_error(report, locate(scalar, at),
                 "in double quotes, YAML reads the %.2s of %s as an escape", command, command);
    return report_hint(report, "put TeX in single quotes, or double each backslash");
}

tempera_status formulas_check_escapes(const node *scalar, bool is_tex, tempera_report *report)
{
    const char *end = scalar->text + scalar->count, *formula_end = is_tex ? end : scalar->text;
    for (const char *at = scalar->text; scalar->style == NODE_DOUBLE_QUOTED && at < end; at++) {
        markup_formula formula;
        if (at >= formula_end)
            formula_end = at + markup_formula_at(at, end, &formula);
        bool follows_dollar =
            at > scalar->text && at[-1] == '$' && (uint8_t)*at < ' ' && strchr(at, '$');
        TRY(check_escape(scalar, at, at < formula_end || follows_dollar, report));
    }
    return TEMPERA_OK;
}

void formulas_note_stray_tex(const node *scalar, bool was_refused, tempera_report *report)
{
    static const char HOW[] = "a formula goes between dollar signs, with no space just inside them";
    const char *end = scalar->text + scalar->count;
    markup_scan scan = {0};
    for (const char *at = scalar->text, *word = at; at < end;) {
        size_t size = markup_scan_next(&scan, at, end);
        word = ascii_is_space(*at) ? at + 1 : word;
        size_t letters = !size && *at == '\\' ? count_letters(at + 1) : 0;
        if (letters < 2 || (at - word >= 2 && word[1] == ':') || // As in C:\data\beta.
            !tex_knows_command(at, letters + 1)) {
            at += size ? size : 1;
            continue;
        }
        if (!was_refused)
            report_warning(report, locate(scalar, at), "'%.*s' is drawn as it is typed",
                           (int)letters + 1, at);
        report_hint(report, "'%.*s' is TeX: %s", (int)letters + 1, at, HOW);
        return;
    }
}

tempera_status formulas_load_macros(const site *here, const node *stage)
{
    tempera_report *report = here->work->report;
    const char *outer = here->view->outer ? here->view->outer->macros : NULL;
    const node *given = node_find(stage, scene_macros_key.name);
    here->view->macros = outer;
    if (!given || node_is_empty(given))
        return TEMPERA_OK;
    if (given->type != NODE_SCALAR)
        return report_wrong_node(given, scene_macros_key.name, "text", report);
    text_reporter reporter = reporter_for(given, report);
    TRY(formulas_check_escapes(given, true, report));
    TRY(with_comment_hint(tex_check_macros(given->text, &reporter), given, report));
    buffer joined = {0};
    buffer_format(&joined, "%s\n%s", outer ? outer : "", given->text);
    here->view->macros = buffer_keep(&joined, site_pool(here));
    return status_of_memory(here->view->macros);
}
