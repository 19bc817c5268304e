#include "renderer/import/svg/document.h"

#include <assert.h>
#include <string.h>

#include "base/compare.h"
#include "base/status.h"
#include "renderer/import/svg/css.h"
#include "renderer/import/xml.h"

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"
#define XLINK_NAMESPACE "http://www.w3.org/1999/xlink"
#define XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"

typedef struct {
    svg_document *document;
    tempera_report *report;
    svg_element *open, *last_child, *last;
    size_t depth, foreign_depth, element_count;
    buffer text; ///< Since the last tag.
} tree_builder;

static tempera_status add_element(tree_builder *builder, const char *name, source_place place)
{
    static const char *none[] = {NULL};
    if (++builder->element_count > SVG_MAX_ELEMENTS || builder->depth == SVG_DEEPEST)
        return report_error(builder->report, place,
                            "the picture is past the limit of %d elements, nested %d deep",
                            SVG_MAX_ELEMENTS, SVG_DEEPEST);
    arena *pool = &builder->document->pool;
    svg_element made = {.name = arena_copy_text(pool, name),
                        .attributes = none,
                        .parent = builder->open,
                        .place = place};
    svg_element *added = made.name ? arena_copy(pool, &made, sizeof made) : NULL;
    TRY(status_of_memory(added));
    if (!builder->open)
        builder->document->root = added;
    else if (builder->last_child)
        builder->last_child->next_sibling = added;
    else
        builder->open->first_child = added;
    if (builder->last)
        builder->last->next = added;
    builder->last = builder->last_child = added;
    return TEMPERA_OK;
}

static tempera_status end_text(tree_builder *builder)
{
    TRY(buffer_status(&builder->text));
    if (!builder->text.size)
        return TEMPERA_OK;
    assert(builder->open); // XML has no text outside its root.
    TRY(add_element(builder, "", builder->open->place));
    builder->last->text =
        arena_copy(&builder->document->pool, builder->text.bytes, builder->text.size);
    buffer_clear(&builder->text);
    return status_of_memory(builder->last->text);
}

static bool is_ours(const char *attribute)
{
    return xml_local_name(attribute) == attribute ||
           strncmp(attribute, XLINK_NAMESPACE, strlen(XLINK_NAMESPACE)) == 0 ||
           strncmp(attribute, XML_NAMESPACE, strlen(XML_NAMESPACE)) == 0;
}

static tempera_status copy_attributes(svg_document *document, const char *const *given,
                                      svg_element *element)
{
    size_t count = 0;
    while (given[count])
        count += 2; // A name and its value.
    const char **next = ARENA_NEW(&document->pool, const char *, count + 1);
    TRY(status_of_memory(next));
    for (element->attributes = next; *given; given += 2) {
        if (!is_ours(*given))
            continue;
        const char *name = xml_local_name(*given);
        next[0] = arena_copy_text(&document->pool, name);
        next[1] = arena_copy_text(&document->pool, given[1]);
        TRY(status_of_memory(next[0] && next[1]));
        if (strcmp(name, "id") == 0)
            TRY(status_of_memory(ARRAY_PUSH(&document->ids, (svg_id){next[1], element})));
        next += 2;
    }
    return TEMPERA_OK;
}

static tempera_status open_element(void *user, const xml_element *element)
{
    tree_builder *builder = user;
    bool is_svg = !element->space_size || xml_is_in(element, SVG_NAMESPACE);
    if (!builder->open && !(is_svg && strcmp(element->name, "svg") == 0))
        return report_error(builder->report, element->place,
                            "this is not SVG: it starts with <%.40s>", element->name);
    if (builder->foreign_depth || !is_svg) {
        builder->foreign_depth++;
        return TEMPERA_OK;
    }
    TRY(end_text(builder));
    TRY(add_element(builder, element->name, element->place));
    builder->open = builder->last;
    builder->last_child = NULL;
    builder->depth++;
    return copy_attributes(builder->document, element->attributes, builder->open);
}

static tempera_status close_element(void *user)
{
    tree_builder *builder = user;
    if (builder->foreign_depth) {
        builder->foreign_depth--;
        return TEMPERA_OK;
    }
    TRY(end_text(builder));
    builder->last_child = builder->open;
    builder->open = builder->open->parent;
    builder->depth--;
    return TEMPERA_OK;
}

static tempera_status add_text(void *user, const char *text, size_t size)
{
    tree_builder *builder = user;
    if (!builder->foreign_depth &&
        svg_is_among(builder->open, " text tspan textPath a style flowPara "))
        buffer_append(&builder->text, text, size);
    return TEMPERA_OK;
}

static int compare_ids(const void *left, const void *right)
{
    const svg_id *a = left, *b = right;
    source_place first = a->element->place, second = b->element->place;
    int by_name = strcmp(a->id, b->id);
    return by_name                     ? by_name
           : first.line != second.line ? COMPARE(first.line, second.line)
                                       : COMPARE(first.column, second.column);
}

tempera_status svg_document_parse(const source_text *source, svg_document *out,
                                  tempera_report *report)
{
    tree_builder builder = {.document = out, .report = report};
    tempera_status status = xml_parse(
        source, &(xml_handlers){.open = open_element, .close = close_element, .text = add_text},
        &builder, report);
    buffer_free(&builder.text);
    TRY(status);
    ARRAY_SORT(&out->ids, compare_ids);
    return css_apply(out, report);
}

void svg_document_free(svg_document *document)
{
    ARRAY_FREE(&document->ids);
    arena_free(&document->pool);
}

bool svg_is(const svg_element *element, const char *name)
{
    return element && strcmp(element->name, name) == 0;
}

bool svg_is_among(const svg_element *element, const char *names)
{
    size_t size = element ? strlen(element->name) : 0;
    for (const char *at = names; size && (at = strstr(at + 1, element->name));)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

const char *svg_attribute(const svg_element *element, const char *name)
{
    for (const char **at = element->attributes; *at; at += 2)
        if (strcmp(*at, name) == 0)
            return at[1];
    return NULL;
}

svg_element *svg_find(const svg_document *document, const char *reference)
{
    if (!reference)
        return NULL;
    bool is_url = strncmp(reference, "url(", 4) == 0;
    reference += is_url ? 4 : 0;
    reference += strspn(reference, " '\"");
    if (*reference++ != '#')
        return NULL;
    size_t size = is_url ? strcspn(reference, "'\" )") : strlen(reference);
    size_t low = 0, high = document->ids.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(document->ids.items[middle].id, reference, size) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    const svg_id *found = low < document->ids.count ? &document->ids.items[low] : NULL;
    return found && strncmp(found->id, reference, size) == 0 && !found->id[size] ? found->element
                                                                                 : NULL;
}
