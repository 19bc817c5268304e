#include "jobs/pool/worker.h"

#include "base/clock.h"
#include "base/sized.h"
#include "base/status.h"

tempera_status pool_open(worker_pool *out, int32_t threads, bool small_files)
{
    *out = (worker_pool){.workers = calloc((size_t)threads, sizeof(worker))};
    if (!out->workers)
        return TEMPERA_NO_MEMORY;
    for (; out->count < threads; out->count++)
        out->workers[out->count].effort = small_files ? PNG_EFFORT_SMALL : PNG_EFFORT_FAST;
    return TEMPERA_OK;
}

static void add_stats(tempera_render_stats *total, const worker *tools)
{
    total->threads += tools->lap_start > 0;
    total->frames_drawn += tools->frames_drawn;
    total->frames_kept += tools->frames_kept;
    total->bytes_written += tools->bytes_written;
    total->faces += tools->faces;
    total->shapes += tools->shapes;
    total->scene_time += tools->seconds[STAGE_SCENE];
    total->paint_time += tools->seconds[STAGE_PAINT];
    total->encode_time += tools->seconds[STAGE_ENCODE];
    total->write_time += tools->seconds[STAGE_WRITE];
    total->wait_time += tools->seconds[STAGE_WAIT];
}

static void worker_free(worker *tools)
{
    rasterizer_destroy(tools->painter);
    png_encoder_destroy(tools->encoder);
    display_list_free(&tools->list);
    sheet_captioner_free(&tools->captions);
    ARRAY_FREE(&tools->pixels);
    buffer_free(&tools->png);
    buffer_free(&tools->path);
    buffer_free(&tools->file);
}

void pool_close(worker_pool *pool, tempera_render_stats *stats)
{
    tempera_render_stats total = {.frames_removed = pool->frames_removed};
    for (int32_t i = 0; i < pool->count; i++) {
        add_stats(&total, &pool->workers[i]);
        worker_free(&pool->workers[i]);
    }
    free(pool->workers);
    result_deliver(stats, &total, sizeof total);
}

void worker_start_clock(worker *tools)
{
    tools->lap_start = clock_seconds();
}

tempera_status worker_lap(worker *tools, worker_stage stage, tempera_status status)
{
    double start = tools->lap_start;
    worker_start_clock(tools);
    tools->seconds[stage] += tools->lap_start - start;
    return status;
}

tempera_status worker_write(worker *tools, file_draft *draft, const buffer *bytes,
                            tempera_report *report)
{
    TRY(buffer_status(bytes));
    tools->bytes_written += bytes->size;
    return worker_lap(tools, STAGE_WRITE,
                      file_draft_write(draft, bytes->bytes, bytes->size, report));
}

tempera_status worker_need_painter(worker *tools)
{
    return tools->painter ? TEMPERA_OK : rasterizer_create(&tools->painter);
}

tempera_status worker_need_encoder(worker *tools)
{
    return tools->encoder ? TEMPERA_OK : png_encoder_create(tools->effort, &tools->encoder);
}
