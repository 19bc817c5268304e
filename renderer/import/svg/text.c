// Text: `text` and `tspan` with their positions, set in the built-in fonts or in the file's own SVG
// fonts, which dvisvgm writes. A run is characters that are set together; a chunk is the runs from
// one absolute position to the next, which `text-anchor` moves as one (SVG 2, 11.5).
#include <stdio.h>

#include "renderer/import/svg/reader.h"

#define NO_BREAK_SPACE "\u00A0"

enum {
    FAMILY_SIZE = 64,
    COMPARISONS_A_STEP = 64, ///< So many names take about as long to compare as a shape to read.
};

typedef enum {
    LIST_X,
    LIST_Y,
    LIST_DX,
    LIST_DY,
    LIST_ROTATE,
    LIST_COUNT
} position_list;

/// An element whose characters are being set.
typedef struct text_span {
    const svg_state *state;
    struct text_span *outer;
    const char *lists[LIST_COUNT]; ///< What is left of each attribute.
    double shift;                  ///< Of its baseline, downward.
    double degrees;                ///< The last of its `rotate`, which serves for the rest.
    double start;                  ///< The pen's x at its first character; NaN until then.
    bool has_chunks;               ///< Whether a later character begins another chunk.
} text_span;

typedef struct {
    svg_reader *reader;
    vec2 pen;
    buffer run;
    double run_degrees;
    size_t chunk_first; ///< Its first step.
    double chunk_start;
    double chunk_anchor;    ///< The fraction of its width that lies before its position.
    const svg_state *whole; ///< The `text` element.
    bool has_begun;
    bool follows_space;
    const char *words_end; ///< NULL once it has been passed, and only white space is left.
} text_setter;

/// Finds each name of a `font-family` list in turn, without its quotes. False after the last.
static bool next_family(const char **list, char name[FAMILY_SIZE])
{
    if (!*list || !*(*list += strspn(*list, ", '\"")))
        return false;
    size_t size = strcspn(*list, ",'\"");
    snprintf(name, FAMILY_SIZE, "%.*s", (int)(size < FAMILY_SIZE ? size : FAMILY_SIZE), *list);
    *list += size;
    return true;
}

/// The `font-face` of one of the file's own fonts that the state names, or NULL.
static const svg_element *own_font(const svg_state *state)
{
    const svg_reader *reader = state->reader;
    const char *list = state->values[CSS_FONT_FAMILY];
    for (char name[FAMILY_SIZE]; reader->fonts.count && next_family(&list, name);)
        for (size_t i = 0; i < reader->fonts.count; i++)
            if (svg_says(svg_attribute(reader->fonts.items[i], "font-family"), name))
                return reader->fonts.items[i];
    return NULL;
}

static tempera_status add_own_glyph(const svg_state *state, const svg_element *face,
                                    const char *character, size_t size, double *advance)
{
    svg_element *found = NULL;
    size_t passed = 0;
    for (svg_element *each = face->parent->first_child; each; each = each->next_sibling, passed++) {
        const char *spelled = svg_attribute(each, "unicode");
        if (svg_is(each, "missing-glyph") ||
            (spelled && strncmp(spelled, character, size) == 0 && !spelled[size]))
            found = each;
        if (svg_is(found, "glyph"))
            break;
    }
    TRY(svg_spend(state, passed / COMPARISONS_A_STEP));
    if (!found)
        return *character == ' ' ? TEMPERA_OK
                                 : svg_error(state, "the file's font has no glyph for '%.*s'",
                                             (int)size, character);
    double scale =
        state->font_size / svg_length(svg_attribute(face, "units-per-em"), (length_basis){0}, 1000);
    path_view outline;
    svg_state of_glyph = svg_enter(state, found);
    // Reading a path uses the reader's outline, which holds the run so far.
    path_builder run = state->reader->outline;
    state->reader->outline = (path_builder){0};
    tempera_status status = svg_read_path(&of_glyph, &outline);
    path_free(&state->reader->outline);
    state->reader->outline = run;
    TRY(status);
    state->reader->point_count += outline.point_count;
    path_append(&state->reader->outline, outline,
                &(transform2){{scale, 0}, {0, -scale}, {*advance, 0}});
    double usual = svg_length(svg_attribute(face->parent, "horiz-adv-x"), (length_basis){0}, 0);
    *advance += scale * svg_length(svg_attribute(found, "horiz-adv-x"), (length_basis){0}, usual);
    return TEMPERA_OK;
}

/// The built-in family that is most like the first in the list of which anything is known. An
/// installed font is never taken by its name, so that the picture is the same on every machine.
static const font_family *nearest_family(const char *list)
{
    static const struct {
        const char *word;
        built_in_font font;
    } likenesses[] = {{"mono", FONT_MONO},     {"courier", FONT_MONO}, {"consol", FONT_MONO},
                      {"menlo", FONT_MONO},    {"sans", FONT_SANS},    {"arial", FONT_SANS},
                      {"helvet", FONT_SANS},   {"serif", FONT_SERIF},  {"times", FONT_SERIF},
                      {"georgia", FONT_SERIF}, {"roman", FONT_SERIF},  {"garamond", FONT_SERIF}};
    for (char name[FAMILY_SIZE]; next_family(&list, name);) {
        if (font_built_in_named(name))
            return font_built_in_named(name);
        for (char *letter = name; *letter; letter++)
            *letter = ascii_lower(*letter);
        for (size_t i = 0; i < COUNT_OF(likenesses); i++)
            if (strstr(name, likenesses[i].word))
                return font_built_in(likenesses[i].font);
    }
    return font_built_in(FONT_SANS);
}

static text_style style_of(const svg_state *state)
{
    const char *weight = state->values[CSS_FONT_WEIGHT], *slant = state->values[CSS_FONT_STYLE];
    return (text_style){.size = state->font_size,
                        .bold = svg_says(weight, "bold") || svg_says(weight, "bolder") ||
                                svg_length(weight, (length_basis){0}, 0) >= WEIGHT_SEMIBOLD,
                        .italic = slant && !svg_says(slant, "normal"),
                        .plain = true};
}

/// Adds the glyphs' outlines to the reader's, and keeps the glyphs in *out, so that they stay text.
static tempera_status lay_out(const svg_state *state, const char *text, double *advance,
                              const text_block **out)
{
    svg_picture *picture = state->reader->picture;
    text_style style = style_of(state);
    const font_family *family = nearest_family(state->values[CSS_FONT_FAMILY]);
    for (built_in_font each = 0; each < FONT_BUILT_IN_COUNT; each++) {
        picture->fonts[each] = (font_list){font_built_in(each), 1};
        style.font = font_built_in(each) == family ? &picture->fonts[each] : style.font;
    }
    text_block block;
    TRY(text_layout(&picture->setter, text, &style, state->element->place, &block,
                    state->reader->file->report));
    block.glyphs = arena_copy(&picture->pool, block.glyphs, block.count * sizeof *block.glyphs);
    block.inks = arena_copy(&picture->pool, block.inks, block.count * sizeof *block.inks);
    block.text = arena_copy_text(&picture->pool, block.text);
    *out = block.glyphs && block.inks && block.text
               ? arena_copy(&picture->pool, &block, sizeof block)
               : NULL;
    TRY(status_of_memory(*out));
    text_block_outline(&block, &state->reader->outline);
    *advance = block.box.high.x - block.box.low.x;
    return TEMPERA_OK;
}

static tempera_status decorate(const svg_state *state, double advance)
{
    static const struct {
        const char *name;
        double level; ///< In ems below the baseline.
    } lines[] = {{"underline", 0.1}, {"line-through", -0.28}, {"overline", -0.85}};
    const char *wanted = state->values[CSS_TEXT_DECORATION];
    for (size_t i = 0; wanted && i < COUNT_OF(lines); i++) {
        if (!strstr(wanted, lines[i].name))
            continue;
        double top = lines[i].level * state->font_size;
        path_view outline;
        path_rect(&state->reader->outline, (box2){{0, top}, {advance, top + state->font_size / 18}},
                  0);
        TRY(svg_keep_outline(state->reader, &outline));
        TRY(svg_paint_outline(state, outline, NULL));
    }
    return TEMPERA_OK;
}

/// How far the baseline lies below the text's position, in ems, for DejaVu's proportions.
static double baseline_drop(const char *baseline)
{
    static const struct {
        const char *name;
        double drop;
    } known[] = {{"middle", 0.27},           {"central", 0.35},          {"mathematical", 0.46},
                 {"hanging", 0.74},          {"text-before-edge", 0.93}, {"text-top", 0.93},
                 {"text-after-edge", -0.24}, {"text-bottom", -0.24},     {"ideographic", -0.24}};
    for (size_t i = 0; baseline && i < COUNT_OF(known); i++)
        if (svg_says(baseline, known[i].name))
            return known[i].drop;
    return 0;
}

static double letter_spacing(const svg_state *state)
{
    return svg_length(state->values[CSS_LETTER_SPACING],
                      (length_basis){state->font_size, state->font_size}, 0);
}

static tempera_status end_run(text_setter *setter, const text_span *span)
{
    buffer *run = &setter->run;
    if (!run->size)
        return buffer_status(run);
    svg_state state = *span->state;
    const svg_element *face = own_font(&state);
    // Layout gives the spaces that end a line no room.
    if (!face && run->bytes[run->size - 1] == ' ') {
        run->size--;
        buffer_append_text(run, NO_BREAK_SPACE);
    }
    TRY(buffer_status(run));
    TRY(svg_spend(&state, setter->reader->fonts.count / COMPARISONS_A_STEP));
    double advance = 0;
    const text_block *glyphs = NULL;
    for (const char *at = run->bytes, *next = at; face && *at; at = next) {
        utf8_next(&next, run->bytes + run->size);
        TRY(add_own_glyph(&state, face, at, (size_t)(next - at), &advance));
        TRY(svg_spend(&state, 0));
    }
    if (!face && state.font_size > 0)
        TRY(lay_out(&state, run->bytes, &advance, &glyphs));
    buffer_clear(run);
    path_view outline;
    TRY(svg_keep_outline(setter->reader, &outline));
    vec2 at = {setter->pen.x,
               setter->pen.y + span->shift +
                   state.font_size * baseline_drop(state.values[CSS_DOMINANT_BASELINE])};
    state.place = svg_within(state.place, transform2_place((vec2){1, 1}, setter->run_degrees, at));
    setter->pen.x += advance + letter_spacing(&state);
    TRY(svg_paint_outline(&state, outline, glyphs));
    return decorate(&state, advance);
}

static void end_chunk(text_setter *setter)
{
    svg_picture *picture = setter->reader->picture;
    vec2 shift = vec2_scale(setter->whole->place.x,
                            (setter->chunk_start - setter->pen.x) * setter->chunk_anchor);
    for (; setter->chunk_first < picture->steps.count; setter->chunk_first++) {
        svg_step *step = &picture->steps.items[setter->chunk_first];
        step->place.origin = vec2_add(step->place.origin, shift);
        svg_extend(setter->whole, step->outline, &step->place);
    }
}

/// Each character uses up a number from the list of every span around it, and the innermost counts.
static bool take_position(text_span *span, position_list list, double *out)
{
    bool is_given = span->outer && take_position(span->outer, list, out);
    length_basis basis =
        svg_basis(span->state, list == LIST_X || list == LIST_DX ? SVG_ACROSS : SVG_DOWN);
    if (list != LIST_ROTATE)
        return svg_take_length(&span->lists[list], basis, out) || is_given;
    svg_take_number(&span->lists[list], &span->degrees);
    *out = span->lists[list] ? fmod(span->degrees, 360) : *out;
    return span->lists[list] || is_given;
}

static tempera_status add_character(text_setter *setter, text_span *span, const char *bytes,
                                    size_t size)
{
    double given[LIST_COUNT] = {0};
    bool has[LIST_COUNT], is_placed = letter_spacing(span->state) != 0;
    for (position_list list = 0; list < LIST_COUNT; list++)
        is_placed |= has[list] = take_position(span, list, &given[list]);
    if (is_placed)
        TRY(end_run(setter, span));
    bool starts_chunk = has[LIST_X] || has[LIST_Y] || !setter->has_begun;
    if (starts_chunk)
        end_chunk(setter);
    setter->pen = (vec2){has[LIST_X] ? given[LIST_X] : setter->pen.x,
                         has[LIST_Y] ? given[LIST_Y] : setter->pen.y};
    setter->pen = vec2_add(setter->pen, (vec2){given[LIST_DX], given[LIST_DY]});
    if (starts_chunk) {
        const char *anchor = span->state->values[CSS_TEXT_ANCHOR];
        setter->chunk_anchor = svg_says(anchor, "middle") ? 0.5 : svg_says(anchor, "end") ? 1 : 0;
        setter->chunk_start = setter->pen.x;
    }
    for (text_span *each = span; each; each = each->outer) {
        each->has_chunks |= starts_chunk && !isnan(each->start);
        each->start = isnan(each->start) ? setter->pen.x : each->start;
    }
    setter->has_begun = true;
    setter->run_degrees = given[LIST_ROTATE];
    buffer_append(&setter->run, bytes, size);
    return svg_spend(span->state, 1);
}

/// Just past the last character within the element that is no white space; NULL if there is none.
static const char *end_of_words(const svg_element *element)
{
    const char *end = NULL;
    for (const char *at = element->text; at && *at; at++)
        end = ascii_is_space(*at) ? end : at + 1;
    for (const svg_element *child = element->first_child; child; child = child->next_sibling) {
        const char *within = end_of_words(child);
        end = within ? within : end;
    }
    return end;
}

static tempera_status add_characters(text_setter *setter, text_span *span,
                                     const svg_element *characters)
{
    const char *mode = span->state->values[CSS_WHITE_SPACE];
    bool keeps_spaces = mode && strncmp(mode, "pre", 3) == 0;
    const char *at = characters->text, *end = at + strlen(at);
    for (const char *next = at; at < end; at = next) {
        utf8_next(&next, end);
        bool is_space = ascii_is_space(*at);
        if (is_space && !keeps_spaces &&
            (!setter->has_begun || setter->follows_space || !setter->words_end)) {
            next += strspn(next, " \t\r\n");
            continue;
        }
        setter->follows_space = is_space;
        if (setter->words_end && next == setter->words_end)
            setter->words_end = NULL;
        TRY(add_character(setter, span, is_space ? " " : at, (size_t)(next - at)));
    }
    return end_run(setter, span);
}

/// Brings a span, whose steps are those from `first` on, to its `textLength`. The glyphs stretch
/// with the spaces between them, whatever its `lengthAdjust`.
static tempera_status fit_length(text_setter *setter, const text_span *span, size_t first)
{
    const svg_state *state = span->state;
    svg_picture *picture = setter->reader->picture;
    double length = setter->pen.x - span->start;
    double wanted =
        svg_length(svg_attribute(state->element, "textLength"), svg_basis(state, SVG_ACROSS), -1);
    transform2 to_user;
    if (!(wanted >= 0 && length > 0) || !transform2_invert(&state->place, &to_user))
        return TEMPERA_OK;
    if (span->has_chunks)
        return svg_refuse(state, "a textLength over several positions");
    double factor = wanted / length;
    transform2 stretch = {{factor, 0}, {0, 1}, {span->start * (1 - factor), 0}};
    stretch = svg_within(svg_within(state->place, stretch), to_user);
    for (size_t i = first; i < picture->steps.count; i++)
        picture->steps.items[i].place = svg_within(stretch, picture->steps.items[i].place);
    setter->pen.x = span->start + wanted;
    return svg_spend(state, picture->steps.count - first);
}

static tempera_status set_span(text_setter *setter, const svg_state *state, text_span *outer)
{
    static const char *const names[LIST_COUNT] = {"x", "y", "dx", "dy", "rotate"};
    const char *direction = state->values[CSS_WRITING_MODE],
               *shift = state->values[CSS_BASELINE_SHIFT];
    if (svg_is_among(state->element, " textPath tref "))
        return svg_refuse(state, "");
    if (direction && (strncmp(direction, "tb", 2) == 0 || strncmp(direction, "vertical", 8) == 0))
        return svg_refuse(state, "the vertical writing-mode");
    text_span span = {state, outer, .shift = outer ? outer->shift : 0, .start = NAN};
    // Browsers raise and lower scripts by about these fractions of the surrounding size.
    double em = outer ? outer->state->font_size : state->font_size;
    span.shift -= svg_length(shift, (length_basis){em, state->font_size},
                             svg_says(shift, "super") ? 0.4 * em
                             : svg_says(shift, "sub") ? -0.2 * em
                                                      : 0);
    for (position_list list = 0; list < LIST_COUNT; list++)
        span.lists[list] = svg_attribute(state->element, names[list]);
    double opacity = outer && !state->is_clip ? svg_fraction(state->values[CSS_OPACITY], 1) : 1;
    if (opacity < 1)
        TRY(svg_begin_group(state, NULL, false, opacity));
    size_t first = setter->reader->picture->steps.count;
    for (svg_element *child = state->element->first_child; child; child = child->next_sibling) {
        svg_state inner = svg_enter(state, child);
        TRY(svg_spend(&inner, 1));
        if (child->text)
            TRY(add_characters(setter, &span, child));
        else if (svg_is_among(child, " tspan a textPath tref ") &&
                 !svg_says(inner.values[CSS_DISPLAY], "none"))
            TRY(set_span(setter, &inner, &span));
    }
    TRY(fit_length(setter, &span, first));
    return opacity < 1 ? svg_end_group(state) : TEMPERA_OK;
}

tempera_status svg_draw_text(const svg_state *state)
{
    text_setter setter = {state->reader, .chunk_first = state->reader->picture->steps.count,
                          .whole = state, .words_end = end_of_words(state->element)};
    tempera_status status = set_span(&setter, state, NULL);
    end_chunk(&setter);
    buffer_free(&setter.run);
    return status;
}
