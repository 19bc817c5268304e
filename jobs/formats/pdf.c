// A PDF file with a page for each frame. Pages are made on all threads, and written in turn.
#include "jobs/formats/pdf.h"

#include "base/status.h"
#include "jobs/formats/animation.h"

tempera_status pdf_append_page(pdf_document *document, pdf_page *page, const char *title,
                               bool is_last, buffer *out, tempera_report *report)
{
    buffer_clear(out);
    TRY(pdf_document_add(document, page, out));
    if (document->size > PDF_LARGEST_FILE)
        return report_error(report, NO_PLACE, "the PDF file passes the format's limit of 10 GB");
    return is_last ? pdf_document_end(document, title, out) : TEMPERA_OK;
}

/// Makes *page if it is NULL.
static tempera_status draw_page(picture *image, pdf_page **page)
{
    const display_list *list;
    TRY(picture_vector_list(image, &list));
    if (!*page)
        TRY(pdf_page_create(page));
    return worker_lap(image->tools, STAGE_ENCODE, pdf_page_of_list(*page, list));
}

tempera_status encode_as_pdf(picture *image, int32_t quality, const buffer **out)
{
    (void)quality;
    pdf_page *page = NULL;
    pdf_document document = {0};
    worker *tools = image->tools;
    *out = &tools->file;
    tempera_status status = draw_page(image, &page);
    if (status == TEMPERA_OK)
        status =
            pdf_append_page(&document, page, image->list->title, true, &tools->file, image->report);
    pdf_document_free(&document);
    pdf_page_destroy(page);
    return status;
}

static tempera_status add_page(animation *file, picture *image, const runner_task *task)
{
    pdf_page **page = animation_scratch(file, task);
    TRY(draw_page(image, page));
    TRY(picture_wait(image, &file->write_gate, task));
    TRY(pdf_append_page(file->state, *page, file->job->source->title, animation_is_last(file, task),
                        &image->tools->file, image->report));
    TRY(picture_write(image, &file->draft, &image->tools->file));
    turnstile_leave(&file->write_gate, task);
    return TEMPERA_OK;
}

static void free_document(void *document)
{
    pdf_document_free(document);
}

static void free_page(void *page)
{
    pdf_page_destroy(*(pdf_page **)page);
}

const animation_format pdf_format = {.state_size = sizeof(pdf_document),
                                     .scratch_size = sizeof(pdf_page *),
                                     .add = add_page,
                                     .free_state = free_document,
                                     .free_scratch = free_page};
