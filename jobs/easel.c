#include "jobs/easel.h"

#include <time.h>

#include "base/sized.h"
#include "base/status.h"

tempera_status studio_open(studio *out, int32_t threads, bool small_files)
{
    *out = (studio){.easels = calloc((size_t)threads, sizeof(easel))};
    if (!out->easels)
        return TEMPERA_NO_MEMORY;
    for (; out->count < threads; out->count++)
        out->easels[out->count].effort = small_files ? PNG_EFFORT_SMALL : PNG_EFFORT_FAST;
    return TEMPERA_OK;
}

static void add_stats(tempera_render_stats *total, const easel *tools)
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

static void easel_free(easel *tools)
{
    rasterizer_destroy(tools->painter);
    png_encoder_destroy(tools->encoder);
    paint_list_free(&tools->list);
    sheet_captioner_free(&tools->captions);
    ARRAY_FREE(&tools->pixels);
    buffer_free(&tools->png);
    buffer_free(&tools->path);
    buffer_free(&tools->file);
}

void studio_close(studio *room, tempera_render_stats *stats)
{
    tempera_render_stats total = {.frames_removed = room->frames_removed};
    for (int32_t i = 0; i < room->count; i++) {
        add_stats(&total, &room->easels[i]);
        easel_free(&room->easels[i]);
    }
    free(room->easels);
    result_deliver(stats, &total, sizeof total);
}

void easel_start_clock(easel *tools)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    tools->lap_start = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

tempera_status easel_lap(easel *tools, easel_stage stage, tempera_status status)
{
    double start = tools->lap_start;
    easel_start_clock(tools);
    tools->seconds[stage] += tools->lap_start - start;
    return status;
}

tempera_status easel_need_painter(easel *tools)
{
    return tools->painter ? TEMPERA_OK : rasterizer_create(&tools->painter);
}

tempera_status easel_need_encoder(easel *tools)
{
    return tools->encoder ? TEMPERA_OK : png_encoder_create(tools->effort, &tools->encoder);
}
