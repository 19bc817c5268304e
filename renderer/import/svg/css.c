#include "renderer/import/svg/css.h"

#include <string.h>

#include "base/status.h"
#include "base/utf8.h"

#define SPACES " \t\r\n"
#define IMPORTANT "!important"

enum {
    MAX_MATCHING_STEPS = 200000000,
};

// A priority is, from its highest bits down: importance, being in a `style` attribute, the
// selector's counts of ids, classes and types (CSS Cascade 4, 6.1), and not being an attribute.
// Of equal ones the later wins.
#define PRIORITY_OF_SHEET ((uint64_t)1)
#define PRIORITY_OF_TYPE ((uint64_t)1 << 1)
#define PRIORITY_OF_CLASS ((uint64_t)1 << 16)
#define PRIORITY_OF_ID ((uint64_t)1 << 32)
#define PRIORITY_OF_INLINE ((uint64_t)1 << 48)
#define PRIORITY_OF_IMPORTANT ((uint64_t)1 << 49)

static const char *const NAMES[CSS_PROPERTY_COUNT] = {"fill",
                                                      "fill-opacity",
                                                      "fill-rule",
                                                      "stroke",
                                                      "stroke-opacity",
                                                      "stroke-width",
                                                      "stroke-linecap",
                                                      "stroke-linejoin",
                                                      "stroke-miterlimit",
                                                      "stroke-dasharray",
                                                      "stroke-dashoffset",
                                                      "paint-order",
                                                      "color",
                                                      "clip-rule",
                                                      "visibility",
                                                      "marker-start",
                                                      "marker-mid",
                                                      "marker-end",
                                                      "font-family",
                                                      "font-weight",
                                                      "font-style",
                                                      "letter-spacing",
                                                      "text-anchor",
                                                      "text-decoration",
                                                      "dominant-baseline",
                                                      "white-space",
                                                      "writing-mode",
                                                      "font-size",
                                                      "baseline-shift",
                                                      "display",
                                                      "opacity",
                                                      "overflow",
                                                      "transform",
                                                      "transform-box",
                                                      "transform-origin",
                                                      "clip-path",
                                                      "mask",
                                                      "filter",
                                                      "mix-blend-mode",
                                                      "vector-effect",
                                                      "stop-color",
                                                      "stop-opacity"};

typedef struct {
    svg_document *document;
    tempera_report *report;
    uint64_t steps;
} cascade;

const char *css_property_name(css_property property)
{
    return NAMES[property];
}

static tempera_status set_property(cascade *work, css_declaration **list, css_declaration given)
{
    while (*list && (*list)->property != given.property)
        list = &(*list)->next;
    if (!*list)
        *list = ARENA_NEW(&work->document->pool, css_declaration, 1);
    TRY(status_of_memory(*list));
    given.next = (*list)->next;
    if (given.priority >= (*list)->priority)
        **list = given;
    return TEMPERA_OK;
}

/// A copy with no white space at its ends; NULL if memory ran out.
static char *copy_trimmed(cascade *work, const char *text, size_t size)
{
    for (; size && ascii_is_space(*text); size--)
        text++;
    while (size && ascii_is_space(text[size - 1]))
        size--;
    return arena_copy(&work->document->pool, text, size);
}

static tempera_status declare_one(cascade *work, css_declaration **list, css_property property,
                                  const char *value, size_t size, uint64_t priority)
{
    css_declaration given = {NULL, property, priority, copy_trimmed(work, value, size)};
    TRY(status_of_memory(given.value));
    return *given.value ? set_property(work, list, given) : TEMPERA_OK;
}

/// As in "italic 700 10px/1.2 'DejaVu Sans', serif". The size is the first word with a unit.
static tempera_status declare_font(cascade *work, css_declaration **list, const char *value,
                                   uint64_t priority)
{
    TRY(declare_one(work, list, CSS_FONT_STYLE, "normal", strlen("normal"), priority));
    TRY(declare_one(work, list, CSS_FONT_WEIGHT, "normal", strlen("normal"), priority));
    for (size_t size; (size = strcspn(value, SPACES));
         value += size + strspn(value + size, SPACES)) {
        size_t digits = strspn(value, "0123456789.");
        if (digits && digits < size) {
            TRY(declare_one(work, list, CSS_FONT_SIZE, value, strcspn(value, SPACES "/"),
                            priority));
            return declare_one(work, list, CSS_FONT_FAMILY, value + size, strlen(value + size),
                               priority);
        }
        if (digits || strncmp(value, "bold", 4) == 0)
            TRY(declare_one(work, list, CSS_FONT_WEIGHT, value, size, priority));
        else if (ascii_spells(value, size, "italic") || ascii_spells(value, size, "oblique"))
            TRY(declare_one(work, list, CSS_FONT_STYLE, value, size, priority));
    }
    return TEMPERA_OK;
}

/// A property that is not drawn is passed over.
static tempera_status declare(cascade *work, css_declaration **list, const char *name,
                              size_t name_size, const char *value, size_t size, uint64_t priority)
{
    if (priority && ascii_spells(name, name_size, "font")) {
        const char *whole = copy_trimmed(work, value, size);
        return whole ? declare_font(work, list, whole, priority) : TEMPERA_NO_MEMORY;
    }
    if (priority && ascii_spells(name, name_size, "marker"))
        for (css_property each = CSS_MARKER_START; each <= CSS_MARKER_END; each++)
            TRY(declare_one(work, list, each, value, size, priority));
    // Two older spellings.
    if (ascii_spells(name, name_size, "space"))
        return declare_one(work, list, CSS_WHITE_SPACE, value, size, priority);
    if (ascii_spells(name, name_size, "alignment-baseline"))
        return declare_one(work, list, CSS_DOMINANT_BASELINE, value, size, priority);
    for (css_property each = 0; each < CSS_PROPERTY_COUNT; each++)
        if (ascii_lower(*name) == *NAMES[each] && ascii_spells(name, name_size, NAMES[each]))
            return declare_one(work, list, each, value, size, priority);
    return TEMPERA_OK;
}

/// The first of `stops` that is in no quotes or brackets, or else the end of the text.
static const char *find_outside(const char *at, const char *stops)
{
    size_t depth = 0;
    for (char quote = 0; *at && (quote || depth || !strchr(stops, *at)); at++) {
        if (quote)
            quote = (char)(*at == quote ? 0 : quote);
        else if (*at == '"' || *at == '\'')
            quote = *at;
        else if (strchr("([{", *at))
            depth++;
        else if (depth && strchr(")]}", *at))
            depth--;
    }
    return at;
}

/// Up to the end of the text or a closing brace.
static tempera_status declare_block(cascade *work, css_declaration **list, const char *at,
                                    uint64_t priority)
{
    while (*(at += strspn(at, SPACES ";")) && *at != '}') {
        const char *end = find_outside(at, ";}"), *colon = memchr(at, ':', (size_t)(end - at));
        const char *bang =
            colon ? memmem(colon, (size_t)(end - colon), IMPORTANT, strlen(IMPORTANT)) : NULL;
        if (colon)
            TRY(declare(work, list, at, strcspn(at, SPACES ":"), colon + 1,
                        (size_t)((bang ? bang : end) - colon - 1),
                        priority + (bang ? PRIORITY_OF_IMPORTANT : 0)));
        at = end;
    }
    return TEMPERA_OK;
}

/// A copy with spaces for the comments; NULL if memory ran out.
static char *without_comments(cascade *work, const char *text)
{
    char *copy = arena_copy_text(&work->document->pool, text);
    for (char *at = copy; at && (at = strstr(at, "/*"));) {
        const char *end = strstr(at + 2, "*/");
        memset(at, ' ', end ? (size_t)(end - at) + 2 : strlen(at));
    }
    return copy;
}

static bool has_class(const svg_element *element, const char *name, size_t size)
{
    const char *list = svg_attribute(element, "class");
    for (size_t word = 0; list && *(list += word + strspn(list + word, SPACES));) {
        word = strcspn(list, SPACES);
        if (word == size && memcmp(list, name, size) == 0)
            return true;
    }
    return false;
}

static bool is_spelled(const char *text, const char *name, size_t size)
{
    return text && strncmp(text, name, size) == 0 && !text[size];
}

/// `test` is what follows the bracket of [name] or [name="value"].
static bool has_attribute(const svg_element *element, const char *test)
{
    size_t size = strcspn(test, "=]");
    const char *value = test[size] == '=' ? test + size + 1 + strspn(test + size + 1, "'\"") : NULL;
    for (const char **at = element->attributes; *at; at += 2)
        if (is_spelled(*at, test, size))
            return !value || is_spelled(at[1], value, strcspn(value, "'\"]"));
    return false;
}

static bool passes(const svg_element *element, const char *test, size_t size)
{
    switch (*test) {
    case '*':
        return true;
    case '.':
        return has_class(element, test + 1, size - 1);
    case '#':
        return is_spelled(svg_attribute(element, "id"), test + 1, size - 1);
    case '[':
        return has_attribute(element, test + 1);
    case ':':
        return is_spelled(":root", test, size) ? !element->parent
               : is_spelled(":first-child", test, size)
                   ? !element->parent || element->parent->first_child == element
                   : is_spelled(":last-child", test, size) && !element->next_sibling;
    default:
        return is_spelled(element->name, test, size);
    }
}

/// One test of a selector, such as `.name`.
typedef struct {
    const char *text;
    size_t size;
    char combinator; ///< Before it: ' ', '>', or zero if the test before is of the same element.
} selector_test;

/// Whether the tests up to and with `last` match, that one at `element`.
static bool matches(cascade *work, const selector_test *first, const selector_test *last,
                    const svg_element *element)
{
    if (++work->steps > MAX_MATCHING_STEPS || !passes(element, last->text, last->size))
        return false;
    if (last == first)
        return true;
    if (!last->combinator)
        return matches(work, first, last - 1, element);
    for (element = element->parent; element;
         element = last->combinator == ' ' ? element->parent : NULL)
        if (matches(work, first, last - 1, element))
            return true;
    return false;
}

/// Returns the number of tests, and adds to *priority.
static size_t parse_selector(const char *at, const char *end, selector_test *tests, size_t room,
                             uint64_t *priority)
{
    size_t count = 0;
    for (char combinator = 0; at < end && count < room;) {
        if (ascii_is_space(*at) || *at == '>') {
            combinator = *at++ == '>' || combinator == '>' ? '>' : ' ';
            continue;
        }
        size_t size = *at == '[' ? strcspn(at, "]{") + 1 : 1 + strcspn(at + 1, SPACES ">.#[:,{");
        tests[count++] = (selector_test){at, size, combinator};
        *priority += *at == '#'           ? PRIORITY_OF_ID
                     : strchr(".[:", *at) ? PRIORITY_OF_CLASS
                     : *at == '*'         ? 0
                                          : PRIORITY_OF_TYPE;
        combinator = 0;
        at += size < (size_t)(end - at) ? size : (size_t)(end - at);
    }
    return at < end ? 0 : count;
}

static tempera_status apply_selector(cascade *work, const char *at, const char *end,
                                     const css_declaration *block)
{
    selector_test tests[32];
    uint64_t priority = PRIORITY_OF_SHEET;
    size_t count = parse_selector(at, end, tests, COUNT_OF(tests), &priority);
    for (svg_element *element = work->document->root; count && element; element = element->next) {
        if (element->text || !matches(work, tests, &tests[count - 1], element))
            continue;
        for (const css_declaration *each = block; each; each = each->next, work->steps++)
            TRY(set_property(
                work, &element->declarations,
                (css_declaration){NULL, each->property, each->priority + priority, each->value}));
    }
    return TEMPERA_OK;
}

/// Rules under an at-rule, such as those for a dark theme, do not apply.
static tempera_status apply_sheet(cascade *work, const svg_element *sheet)
{
    const char *at = without_comments(work, sheet->text);
    TRY(status_of_memory(at));
    while (*(at += strspn(at, SPACES))) {
        const char *open = find_outside(at, *at == '@' ? "{;" : "{");
        if (strncmp(at, "@import", 7) == 0 || strncmp(at, "@font-face", 10) == 0)
            report_warning(work->report, sheet->place,
                           "%.*s is not followed, so the picture may look different",
                           (int)strcspn(at, SPACES "{'\""), at);
        css_declaration *block = NULL;
        if (*open == '{' && *at != '@')
            TRY(declare_block(work, &block, open + 1, PRIORITY_OF_SHEET));
        for (const char *end; block && at < open && work->steps <= MAX_MATCHING_STEPS; at = end + 1)
            TRY(apply_selector(work, at, end = find_outside(at, ",{"), block));
        if (work->steps > MAX_MATCHING_STEPS)
            return report_error(work->report, sheet->place,
                                "matching the style sheets passes the limit of %d steps",
                                MAX_MATCHING_STEPS);
        at = *open == '{' ? find_outside(open + 1, "}") : open;
        at += *at != '\0';
    }
    return TEMPERA_OK;
}

static tempera_status apply_attributes(cascade *work, svg_element *element)
{
    for (const char **at = element->attributes; *at; at += 2) {
        if (strcmp(*at, "style") != 0) {
            TRY(declare(work, &element->declarations, *at, strlen(*at), at[1], strlen(at[1]), 0));
            continue;
        }
        const char *block = strstr(at[1], "/*") ? without_comments(work, at[1]) : at[1];
        TRY(block ? declare_block(work, &element->declarations, block, PRIORITY_OF_INLINE)
                  : TEMPERA_NO_MEMORY);
    }
    return TEMPERA_OK;
}

tempera_status css_apply(svg_document *document, tempera_report *report)
{
    cascade work = {document, report, 0};
    for (svg_element *element = document->root; element; element = element->next)
        TRY(element->text && svg_is(element->parent, "style") ? apply_sheet(&work, element)
                                                              : apply_attributes(&work, element));
    return TEMPERA_OK;
}
