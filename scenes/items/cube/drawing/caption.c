#include "scenes/items/cube/drawing/parts.h"

#include "renderer/display/paint_text.h"
#include "scenes/items/cube/figure/keys.h"

#define HIGHLIGHT_COLOR 0xFF2F6FDE
#define HIGHLIGHTED_INK 0xFFFFFFFF
#define FAINT_OPACITY 0.5 ///< Of moves still to come, and of comments on other steps.

// In ems.
#define LINE_HEIGHT 1.4
#define WORD_SPACE 0.6
#define BRACKET_SPACE 0.1
#define COMMENT_SPACE 0.5
#define HIGHLIGHT_MARGIN 0.22
#define HIGHLIGHT_HALF_HEIGHT 0.62
#define HIGHLIGHT_RADIUS 0.26

// As fractions of the box's height.
#define HEADING_SIZE 0.62
#define LARGEST_CAPTION 0.42

#define WRAP_GAIN 1.15 ///< A further row must make the text this much larger.

enum {
    PLAYING_PAGE_WORDS = 60, ///< A longer line is shown a page at a time while it plays.
    MAX_PAGE_WORDS = 400,
};

static const text_style heading_style = {
    .size = 1, .bold = true, .align = TEXT_CENTER, .valign = TEXT_MIDDLE};
static const text_style comment_style = {.size = 1, .align = TEXT_CENTER, .valign = TEXT_MIDDLE};

static transform2 placement_at(const cube_board *board, vec2 middle, double size)
{
    transform2 local = transform2_place((vec2){size, size}, 0, middle);
    return transform2_compose(&board->placement, &local);
}

/// The largest size at which a block set at size 1 fits the box.
static double fitting_size(const text_block *block, box2 box)
{
    vec2 room = box2_size(box), needed = box2_size(block->box);
    return maths_min(room.x / needed.x, room.y / needed.y);
}

tempera_status cube_heading_fit(const char *text, box2 box, double *out)
{
    typesetter setter = {0};
    text_block block;
    tempera_status status = text_layout(&setter, text, &heading_style, NO_PLACE, &block, NULL);
    if (status == TEMPERA_OK)
        *out = fitting_size(&block, box) / (HEADING_SIZE * (box.high.y - box.low.y));
    typesetter_free(&setter);
    return status;
}

tempera_status cube_draw_heading(const cube_drawing *drawing, const cube_board *board,
                                 const char *text, box2 box, double scale)
{
    text_block block;
    TRY(text_layout(drawing->setter, text, &heading_style,
                    key_place(drawing->context, &cube_title_key), &block,
                    item_report(drawing->context)));
    double size =
        maths_min(scale * HEADING_SIZE * (box.high.y - box.low.y), fitting_size(&block, box));
    transform2 placement = placement_at(board, box2_center(box), size);
    return paint_text(board->list, &block, &placement,
                      color_fade(drawing->look.ink, drawing->look.opacity));
}

/// A word as measured, in ems. A bracket's width includes its gap from the move.
typedef struct {
    const cube_word *typed; ///< NULL for the dots that stand for other pages.
    double before, move, after;
    double width; ///< Of all three, with the space around them.
} page_word;

typedef struct {
    size_t first, end; ///< Of the page's words.
    double width, comment_width;
    const cube_line *typed;
} page_line;

/// The part of the transcript that is shown.
typedef struct {
    const cube_drawing *drawing;
    const cube_transcript *transcript;
    const cube_word *current; ///< NULL unless a move is being played.
    page_word words[MAX_PAGE_WORDS + 2];
    page_line lines[CUBE_CAPTION_LINES];
    size_t word_count, line_count;
    double widest_line, widest_comment;
} caption_page;

static const cube_extent ellipsis = {0, UINT32_MAX};

/// Sets a part of the transcript, and leaves its characters in the tools' text.
static tempera_status set_part(const caption_page *page, cube_extent part, const text_style *style,
                               text_block *out)
{
    const cube_drawing *drawing = page->drawing;
    buffer *text = &drawing->tools->text;
    buffer_clear(text);
    if (part.end == ellipsis.end)
        buffer_append_text(text, "\u2026");
    else
        buffer_append(text, page->transcript->text + part.start, part.end - part.start);
    TRY(buffer_status(text));
    return text_layout(drawing->setter, buffer_text(text), style,
                       key_place(drawing->context, &cube_caption_key), out,
                       item_report(drawing->context));
}

/// *out is the width of the part's text plus `space`, or zero if the part is empty.
static tempera_status measure_part(const caption_page *page, cube_extent part,
                                   const text_style *style, double space, double *out)
{
    *out = 0;
    if (cube_extent_is_empty(part))
        return TEMPERA_OK;
    text_block block;
    TRY(set_part(page, part, style, &block));
    *out = block.box.high.x - block.box.low.x + space;
    return TEMPERA_OK;
}

static const text_style *style_of(const cube_word *typed)
{
    return typed && typed->is_remark ? &comment_style : &heading_style;
}

/// Adds a word, or dots for NULL, to the page's last line.
static tempera_status add_word(caption_page *page, const cube_word *typed)
{
    page_word *word = &page->words[page->word_count++];
    *word = (page_word){.typed = typed};
    TRY(measure_part(page, typed ? typed->move : ellipsis, style_of(typed), 0, &word->move));
    if (typed) {
        TRY(measure_part(page, typed->before, &heading_style, BRACKET_SPACE, &word->before));
        TRY(measure_part(page, typed->after, &heading_style, BRACKET_SPACE, &word->after));
    }
    word->width = word->before + word->move + word->after + WORD_SPACE;
    page_line *line = &page->lines[page->line_count - 1];
    line->end = page->word_count;
    line->width += word->width;
    page->widest_line = maths_max(page->widest_line, line->width);
    return TEMPERA_OK;
}

static tempera_status add_line(caption_page *page, const cube_line *typed)
{
    page_line *line = &page->lines[page->line_count++];
    *line = (page_line){page->word_count, page->word_count, .typed = typed};
    TRY(measure_part(page, typed->comment, &comment_style, COMMENT_SPACE, &line->comment_width));
    page->widest_comment = maths_max(page->widest_comment, line->comment_width);
    return TEMPERA_OK;
}

/// The lines and the words of a page, each up to but not including its end.
typedef struct {
    uint32_t first_line, end_line, first_word, end_word;
} page_range;

static uint32_t least_of(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/// The page that holds a word. Each is a run of lines, cut further if that has too many words.
static page_range range_around(const cube_transcript *transcript, uint32_t word, uint32_t max_words)
{
    page_range range = {.first_line =
                            transcript->words[word].line / CUBE_CAPTION_LINES * CUBE_CAPTION_LINES};
    range.end_line = least_of(range.first_line + CUBE_CAPTION_LINES, transcript->line_count);
    const cube_line *last = &transcript->lines[range.end_line - 1];
    uint32_t first = transcript->lines[range.first_line].first_word;
    uint32_t end = last->first_word + last->word_count;
    range.first_word = first + (word - first) / max_words * max_words;
    range.end_word = least_of(range.first_word + max_words, end);
    if (range.first_word > first)
        range.first_line = transcript->words[range.first_word].line;
    if (range.end_word < end)
        range.end_line = transcript->words[range.end_word - 1].line + 1;
    return range;
}

static tempera_status fill_page(caption_page *page, page_range range)
{
    const cube_transcript *transcript = page->transcript;
    uint32_t word = range.first_word;
    for (uint32_t line = range.first_line; line < range.end_line; line++) {
        TRY(add_line(page, &transcript->lines[line]));
        if (line == range.first_line && word > 0)
            TRY(add_word(page, NULL));
        for (; word < range.end_word && transcript->words[word].line == line; word++)
            TRY(add_word(page, &transcript->words[word]));
    }
    return word < transcript->word_count ? add_word(page, NULL) : TEMPERA_OK;
}

/// The rows that a line is wrapped into when the widest line takes `wraps`.
static int rows_of(const caption_page *page, const page_line *line, int wraps)
{
    return (int)maths_clamp(ceil(wraps * (line->width / page->widest_line)), 1, wraps);
}

/// Where a row that starts at `word` ends, if its line is parted evenly in so many rows.
static size_t end_of_row(const caption_page *page, const page_line *line, int row, int rows,
                         size_t word, double *width)
{
    double before = 0;
    for (size_t i = line->first; i < word; i++)
        before += page->words[i].width;
    for (*width = 0; word < line->end &&
                     before + *width + page->words[word].width / 2 < line->width * (row + 1) / rows;
         word++)
        *width += page->words[word].width;
    return word;
}

typedef struct {
    int wraps, rows;
    double widest_row; ///< In ems, without the comments.
    double size;       ///< Pixels to the em.
} wrapping;

static wrapping wrap_page(const caption_page *page, int wraps, vec2 room)
{
    wrapping result = {.wraps = wraps};
    for (const page_line *line = page->lines; line < page->lines + page->line_count; line++) {
        int rows = rows_of(page, line, wraps);
        size_t word = line->first;
        for (int row = 0; row < rows; row++, result.rows++) {
            double width;
            word = end_of_row(page, line, row, rows, word, &width);
            result.widest_row = maths_max(result.widest_row, width);
        }
    }
    result.size =
        maths_min(maths_min(LARGEST_CAPTION * room.y, room.y / (result.rows * LINE_HEIGHT)),
                  room.x / (result.widest_row + page->widest_comment));
    return result;
}

/// Where a page is painted. Its coordinates are ems from the middle of the box.
typedef struct {
    const caption_page *page;
    const cube_board *board;
    vec2 middle;
    wrapping wrap;
} page_painter;

static transform2 painter_placement(const page_painter *painter, vec2 at)
{
    double size = painter->wrap.size;
    return placement_at(painter->board, vec2_step(painter->middle, at, size), size);
}

static tempera_status paint_part(const page_painter *painter, cube_extent part,
                                 const text_style *style, vec2 center, tempera_color ink)
{
    if (cube_extent_is_empty(part))
        return TEMPERA_OK;
    const cube_drawing *drawing = painter->page->drawing;
    text_block block;
    TRY(set_part(painter->page, part, style, &block));
    transform2 placement = painter_placement(painter, center);
    return paint_text(painter->board->list, &block, &placement,
                      color_fade(ink, drawing->look.opacity));
}

/// It keeps clear of the word's brackets.
static tempera_status paint_highlight(const page_painter *painter, const page_word *word,
                                      vec2 center)
{
    const cube_drawing *drawing = painter->page->drawing;
    double left = word->move / 2 + (word->before > 0 ? BRACKET_SPACE : HIGHLIGHT_MARGIN);
    double right = word->move / 2 + (word->after > 0 ? BRACKET_SPACE : HIGHLIGHT_MARGIN);
    path_builder *path = &drawing->tools->path;
    path_clear(path);
    path_rect(path, (box2){{-left, -HIGHLIGHT_HALF_HEIGHT}, {right, HIGHLIGHT_HALF_HEIGHT}},
              HIGHLIGHT_RADIUS);
    TRY(path_status(path));
    transform2 placement = painter_placement(painter, center);
    return paint_add_fill(painter->board->list, path_of(path), &placement, false,
                          color_fade(HIGHLIGHT_COLOR, drawing->look.opacity));
}

static tempera_status paint_word(const page_painter *painter, const page_word *word, vec2 pen)
{
    const caption_page *page = painter->page;
    const cube_word *typed = word->typed;
    bool is_faint = typed ? typed->is_remark || (page->current && typed > page->current)
                          : page->current && word > page->words;
    tempera_color ink = color_fade(page->drawing->look.ink, is_faint ? FAINT_OPACITY : 1);
    vec2 center = {pen.x + (word->width + word->before - word->after) / 2, pen.y};
    if (!typed)
        return paint_part(painter, ellipsis, &heading_style, center, ink);
    vec2 before = {center.x - (word->move + word->before + BRACKET_SPACE) / 2, pen.y};
    vec2 after = {center.x + (word->move + word->after + BRACKET_SPACE) / 2, pen.y};
    TRY(paint_part(painter, typed->before, &heading_style, before, ink));
    if (typed == page->current)
        TRY(paint_highlight(painter, word, center));
    TRY(paint_part(painter, typed->move, style_of(typed), center,
                   typed == page->current ? HIGHLIGHTED_INK : ink));
    return paint_part(painter, typed->after, &heading_style, after, ink);
}

/// Comments stand in a column after the moves, or at the left on a line of their own.
static tempera_status paint_comment(const page_painter *painter, const page_line *line, vec2 pen)
{
    const caption_page *page = painter->page;
    const cube_transcript *transcript = page->transcript;
    cube_extent comment = line->typed->comment, step = {0};
    if (page->current)
        step = cube_transcript_step(transcript, (uint32_t)(page->current - transcript->words));
    pen.x += line->typed->word_count
                 ? painter->wrap.widest_row + (line->comment_width + COMMENT_SPACE) / 2
                 : (line->comment_width - COMMENT_SPACE + WORD_SPACE) / 2;
    tempera_color faint = color_fade(page->drawing->look.ink, FAINT_OPACITY);
    return paint_part(painter, comment, &comment_style, pen,
                      step.end == comment.end ? HIGHLIGHT_COLOR : faint);
}

/// A lone line has its rows centred; several lines share a left edge.
static tempera_status paint_page(const page_painter *painter)
{
    const caption_page *page = painter->page;
    double left = -(painter->wrap.widest_row + page->widest_comment) / 2;
    int painted = 0;
    for (const page_line *line = page->lines; line < page->lines + page->line_count; line++) {
        int rows = rows_of(page, line, painter->wrap.wraps);
        size_t word = line->first;
        for (int row = 0; row < rows; row++, painted++) {
            double width;
            size_t end = end_of_row(page, line, row, rows, word, &width);
            vec2 pen = {left, (painted - (painter->wrap.rows - 1) / 2.0) * LINE_HEIGHT};
            if (row == 0)
                TRY(paint_comment(painter, line, pen));
            if (page->line_count == 1)
                pen.x = -(width + page->widest_comment) / 2;
            for (; word < end; pen.x += page->words[word++].width)
                TRY(paint_word(painter, &page->words[word], pen));
        }
    }
    return TEMPERA_OK;
}

tempera_status cube_draw_caption(const cube_drawing *drawing, const cube_board *board, box2 box)
{
    const cube_figure *figure = drawing->figure;
    const cube_moment *moment = &drawing->moment;
    cube_algorithm subject = cube_figure_subject(figure);
    if (!subject.count)
        return TEMPERA_OK;
    uint32_t word =
        figure->is_still || !moment->number ? 0 : subject.items[moment->number - 1].word;
    caption_page page = {.drawing = drawing, .transcript = &subject.typed};
    if (!moment->is_over && moment->number > 0)
        page.current = &subject.typed.words[word];
    bool is_paged = !figure->is_still && subject.typed.line_count == 1;
    TRY(fill_page(
        &page, range_around(&subject.typed, word, is_paged ? PLAYING_PAGE_WORDS : MAX_PAGE_WORDS)));

    vec2 room = box2_size(box);
    page_painter painter = {&page, board, box2_center(box), wrap_page(&page, 1, room)};
    for (wrapping next; (next = wrap_page(&page, painter.wrap.wraps + 1, room)).size >
                        WRAP_GAIN * painter.wrap.size;)
        painter.wrap = next;
    return paint_page(&painter);
}
