// The words are measured first, since they set the rows' heights and so where the pages break. Then
// each thread makes whole pages. All lengths are in points, from a page's top left corner.
#include "jobs/printed_sheet.h"

#include <stdio.h>

#include "base/file_draft.h"
#include "base/status.h"
#include "base/units.h"
#include "jobs/formats/pdf.h"
#include "jobs/render.h"
#include "renderer/display/paint_text.h"

static const double MARGIN = 40; ///< More than any office printer needs.
static const double GAP = 14;    ///< Between cells.
static const double TEXT_SIZE = 9, LINE_HEIGHT = 1.3;

/// As a fraction of a cell's. Six rows with two lines of moves then fit on an A4 page.
static const double FIGURE_WIDTH = 0.66;

/// Limits on a figure's height over its width, for one that is far from square.
static const double FLATTEST = 0.1, TALLEST = 1.2;

static const tempera_color INK = 0xFF000000, FAINT_INK = 0xFF666666;

enum {
    USUAL_COLUMNS = 4,
    MAX_COLUMNS = 20,
};

typedef struct {
    double top;
    double text_size; ///< Less than TEXT_SIZE if the words would not fit on a page otherwise.
} sheet_row;

/// One thread's.
typedef struct {
    pdf_page *page;
    display_list words;
    ARRAY(tempera_scene *) scenes; ///< Those on the page, whose fonts it borrows.
} page_tools;

typedef struct {
    const tempera_batch_def *batch;
    const tempera_render_def *options;
    worker_pool *pool;

    vec2 paper, figure_size;
    int32_t columns;
    double cell_width;
    ARRAY(sheet_row) rows;
    ARRAY(int32_t) first_rows; ///< Of each page, and then the count of rows.

    page_tools *tools;
    file_draft draft;
    pdf_document document;
    turnstile write_gate;
} printed_sheet;

/// Sets a figure's caption and note from `top` down, or with no `list` only moves `top` past them.
static tempera_status set_words(const printed_sheet *job, typesetter *setter, int32_t index,
                                double size, vec2 *top, display_list *list)
{
    const tempera_batch_def *batch = job->batch;
    const char *texts[] = {render_batch_caption(batch, index),
                           batch->notes ? batch->notes[index] : NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!texts[i] || !*texts[i])
            continue;
        text_style style = {.size = size,
                            .bold = i == 0,
                            .align = TEXT_CENTER,
                            .valign = TEXT_TOP,
                            .line_height = LINE_HEIGHT,
                            .wrap = job->cell_width,
                            .plain = true};
        text_block block;
        TRY(text_layout(setter, texts[i], &style, NO_PLACE, &block, NULL));
        // A word that is too long for a line shrinks its text.
        double fit = maths_min(1, job->cell_width / (block.box.high.x - block.box.low.x));
        top->y += size * (LINE_HEIGHT - 1);
        transform2 placement = transform2_place((vec2){fit, fit}, 0, *top);
        if (list)
            TRY(paint_text(list, &block, &placement, INK));
        top->y += fit * block.box.high.y;
    }
    return TEMPERA_OK;
}

static int32_t row_start(const printed_sheet *job, int32_t row)
{
    int64_t first = (int64_t)row * job->columns;
    return first < job->batch->count ? (int32_t)first : job->batch->count;
}

/// Chooses the row's size of text, and gives its height.
static tempera_status measure_row(const printed_sheet *job, int32_t index, sheet_row *row,
                                  double *height)
{
    typesetter *setter = &job->pool->workers->captions.setter;
    row->text_size = 2 * TEXT_SIZE;
    do {
        row->text_size /= 2;
        *height = 0;
        for (int32_t i = row_start(job, index); i < row_start(job, index + 1); i++) {
            vec2 end = {0, job->figure_size.y};
            TRY(set_words(job, setter, i, row->text_size, &end, NULL));
            *height = maths_max(*height, end.y);
        }
    } while (*height > job->paper.y - 2 * MARGIN);
    return TEMPERA_OK;
}

static tempera_status break_pages(printed_sheet *job)
{
    double top = HUGE_VAL;
    int32_t index = 0;
    for (; row_start(job, index) < job->batch->count; index++) {
        sheet_row row;
        double height;
        TRY(measure_row(job, index, &row, &height));
        if (top + height > job->paper.y - MARGIN) {
            TRY(status_of_memory(ARRAY_PUSH(&job->first_rows, index)));
            top = MARGIN;
        }
        row.top = top;
        TRY(status_of_memory(ARRAY_PUSH(&job->rows, row)));
        top += height + GAP;
    }
    return status_of_memory(ARRAY_PUSH(&job->first_rows, index));
}

/// Every figure gets a box of the first one's shape.
static tempera_status lay_out(printed_sheet *job, tempera_report *report)
{
    const tempera_batch_def *batch = job->batch;
    if (batch->paper != TEMPERA_PAPER_A4 && batch->paper != TEMPERA_PAPER_LETTER)
        return report_error(report, NO_PLACE, "there is no paper size %d", (int)batch->paper);
    job->paper = batch->paper == TEMPERA_PAPER_A4
                     ? vec2_scale((vec2){210, 297}, POINTS_PER_INCH / MILLIMETRES_PER_INCH)
                     : vec2_scale((vec2){8.5, 11}, POINTS_PER_INCH);
    job->columns = job->options->sheet_columns ? job->options->sheet_columns : USUAL_COLUMNS;
    if (job->columns > MAX_COLUMNS)
        return report_error(report, NO_PLACE, "a page has room for %d columns, not %d", MAX_COLUMNS,
                            job->columns);
    job->cell_width = (job->paper.x - 2 * MARGIN + GAP) / job->columns - GAP;
    tempera_scene *first = NULL;
    TRY(batch->load(batch->user, 0, &first, report));
    double shape = (double)tempera_scene_height(first) / tempera_scene_width(first);
    tempera_scene_destroy(first);
    job->figure_size = vec2_scale((vec2){1, maths_clamp(shape, FLATTEST, TALLEST)},
                                  FIGURE_WIDTH * job->cell_width);
    return break_pages(job);
}

/// Fits the scene into the figure's box, the middle of whose top is at `top`.
static tempera_status draw_scene(const printed_sheet *job, const tempera_scene *scene, vec2 top,
                                 const runner_task *task)
{
    picture image = {.tools = &job->pool->workers[task->thread],
                     .report = task->report,
                     .frame = render_last_frame(scene, job->options)};
    TRY(render_refuse_input(scene, job->options->contact_sheet, task->report));
    TRY(tempera_workspace_create(scene, &image.workspace));
    const display_list *list;
    tempera_status status = picture_vector_list(&image, &list);
    vec2 box = job->figure_size;
    vec2 size = {tempera_scene_width(scene), tempera_scene_height(scene)};
    double fit = maths_min(box.x / size.x, box.y / size.y);
    vec2 corner = {top.x - fit * size.x / 2, top.y + (box.y - fit * size.y) / 2};
    if (status == TEMPERA_OK)
        status = pdf_page_draw(job->tools[task->thread].page, list,
                               &(transform2){{fit, 0}, {0, fit}, corner});
    tempera_workspace_destroy(image.workspace);
    return worker_lap(image.tools, STAGE_ENCODE, status);
}

static tempera_status draw_cell(const printed_sheet *job, int32_t index, const runner_task *task)
{
    page_tools *tools = &job->tools[task->thread];
    sheet_row row = job->rows.items[index / job->columns];
    vec2 top = {MARGIN + index % job->columns * (job->cell_width + GAP) + job->cell_width / 2,
                row.top};
    TRY(status_of_memory(ARRAY_PUSH(&tools->scenes, NULL)));
    tempera_scene **scene = &tools->scenes.items[tools->scenes.count - 1];
    TRY(job->batch->load(job->batch->user, index, scene, task->report));
    TRY(draw_scene(job, *scene, top, task));
    top.y += job->figure_size.y;
    return set_words(job, &job->pool->workers[task->thread].captions.setter, index, row.text_size,
                     &top, &tools->words);
}

static int32_t page_count(const printed_sheet *job)
{
    return (int32_t)job->first_rows.count - 1;
}

static int32_t page_start(const printed_sheet *job, int32_t page)
{
    return row_start(job, job->first_rows.items[page]);
}

static tempera_status number_page(const printed_sheet *job, const runner_task *task)
{
    char number[2 * sizeof "2147483647 / "];
    snprintf(number, sizeof number, "%d / %d", task->index + 1, page_count(job));
    text_style style = {.size = TEXT_SIZE, .align = TEXT_CENTER, .valign = TEXT_TOP};
    text_block block;
    TRY(text_layout(&job->pool->workers[task->thread].captions.setter, number, &style, NO_PLACE,
                    &block, NULL));
    vec2 at = {job->paper.x / 2, job->paper.y - MARGIN + GAP / 2};
    transform2 placement = transform2_translation(at);
    return paint_text(&job->tools[task->thread].words, &block, &placement, FAINT_INK);
}

static tempera_status draw_page(const printed_sheet *job, const runner_task *task)
{
    page_tools *tools = &job->tools[task->thread];
    if (!tools->page)
        TRY(pdf_page_create(&tools->page));
    pdf_page_begin(tools->page, job->paper);
    display_list_begin(&tools->words, (int32_t)job->paper.x, (int32_t)job->paper.y, 0);
    for (int32_t i = page_start(job, task->index); i < page_start(job, task->index + 1); i++)
        TRY(draw_cell(job, i, task));
    if (page_count(job) > 1)
        TRY(number_page(job, task));
    TRY(pdf_page_draw(tools->page, &tools->words, &TRANSFORM2_IDENTITY));
    return pdf_page_end(tools->page);
}

static tempera_status write_page(void *context, const runner_task *task)
{
    printed_sheet *job = context;
    page_tools *tools = &job->tools[task->thread];
    picture whole = {.tools = &job->pool->workers[task->thread], .report = task->report};
    worker_start_clock(whole.tools);
    tempera_status status = draw_page(job, task);
    if (status != TEMPERA_OK) {
        pdf_page_destroy(tools->page);
        tools->page = NULL;
    }
    while (tools->scenes.count)
        tempera_scene_destroy(tools->scenes.items[--tools->scenes.count]);
    TRY(status);
    TRY(picture_wait(&whole, &job->write_gate, task));
    TRY(pdf_append_page(&job->document, tools->page, NULL, task->index == page_count(job) - 1,
                        &whole.tools->file, task->report));
    TRY(picture_write(&whole, &job->draft, &whole.tools->file));
    turnstile_leave(&job->write_gate, task);
    return TEMPERA_OK;
}

/// A batch's progress counts scenes.
static bool report_progress(void *context, int32_t done, int32_t total)
{
    (void)total;
    const printed_sheet *job = context;
    const tempera_render_def *options = job->options;
    return !options->on_progress ||
           options->on_progress(options->user, page_start(job, done), job->batch->count);
}

static tempera_status write_file(printed_sheet *job, tempera_report *report)
{
    const char *path = job->options->contact_sheet;
    TRY(status_of_memory(job->tools));
    TRY(lay_out(job, report));
    TRY(file_make_folders(path, report));
    TRY(file_draft_open(&job->draft, path, report));
    runner_plan plan = {.count = page_count(job),
                        .threads = runner_thread_count(job->pool->count, page_count(job)),
                        .work = write_page,
                        .context = job,
                        .progress = report_progress,
                        .progress_context = job};
    return file_draft_finish(&job->draft, runner_run(&plan, report), report);
}

tempera_status printed_sheet_write(const tempera_batch_def *batch,
                                   const tempera_render_def *options, worker_pool *pool,
                                   tempera_report *report)
{
    printed_sheet job = {batch, options, pool,
                         .tools = calloc((size_t)pool->count, sizeof(page_tools))};
    tempera_status status = write_file(&job, report);
    for (int32_t i = 0; job.tools && i < pool->count; i++) {
        pdf_page_destroy(job.tools[i].page);
        display_list_free(&job.tools[i].words);
        ARRAY_FREE(&job.tools[i].scenes);
    }
    free(job.tools);
    ARRAY_FREE(&job.rows);
    ARRAY_FREE(&job.first_rows);
    pdf_document_free(&job.document);
    return status;
}
