#include "cli/preview.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/embed.h"
#include "base/file_draft.h"
#include "base/file_guard.h"
#include "base/status.h"
#include "cli/interrupts.h"

EMBED_FILE(preview_page, "cli/preview.html");

static tempera_status name_file(buffer *out, const char *folder, const char *name)
{
    file_path_within(out, folder, name);
    return buffer_status(out);
}

/// A beat that cannot be written is skipped, and the page then says that nothing is coming.
static void *beat_every_second(void *context)
{
    preview *view = context;
    struct timespec next;
    do {
        buffer script = {0};
        buffer_format(&script, "beat(%.3f);\n", clock_seconds());
        file_write_buffer(view->pulse.bytes, &script, NULL);
        clock_gettime(CLOCK_REALTIME, &next);
        next.tv_sec++;
    } while (sem_timedwait(&view->stop, &next) != 0);
    return NULL;
}

static tempera_status start_pulse(preview *view, tempera_report *report)
{
    sem_init(&view->stop, 0, 0);
    interrupts_remove_at_end(view->pulse.bytes);
    int error_number = pthread_create(&view->heart, NULL, beat_every_second, view);
    view->is_beating = !error_number;
    return error_number ? report_system(report, error_number, "cannot start a thread") : TEMPERA_OK;
}

tempera_status preview_start(preview *out, const char *folder, tempera_report *report)
{
    *out = (preview){0};
    TRY(name_file(&out->page, folder, "index.html"));
    TRY(name_file(&out->player, folder, "player.html"));
    TRY(name_file(&out->state, folder, "state.js"));
    TRY(name_file(&out->pulse, folder, "pulse.js"));
    // The last good output of an earlier run can show while the scene has errors.
    if (access(out->player.bytes, R_OK) == 0)
        out->version = clock_seconds();
    TRY(file_refuse_foreign(out->page.bytes, "<title>Tempera preview", "a preview page", report));
    TRY(file_refuse_foreign(out->player.bytes, "<canvas id=\"picture\"", "a player", report));
    TRY(file_refuse_foreign(out->state.bytes, "update({version", "a preview's state", report));
    TRY(file_refuse_foreign(out->pulse.bytes, "beat(", "a preview's pulse", report));
    TRY(file_write(out->page.bytes, preview_page, EMBEDDED_SIZE(preview_page), report));
    return start_pulse(out, report);
}

void preview_stop(preview *view)
{
    if (view->is_beating) {
        sem_post(&view->stop);
        pthread_join(view->heart, NULL);
        unlink(view->pulse.bytes);
    }
    interrupts_remove_at_end(NULL);
    buffer_free(&view->pulse);
    buffer_free(&view->page);
    buffer_free(&view->player);
    buffer_free(&view->state);
}

tempera_status preview_update(preview *view, bool has_new_player, tempera_report *report)
{
    if (has_new_player)
        view->version = clock_seconds();
    buffer messages = {0}, script = {0};
    for (size_t i = 0; i < tempera_report_count(report); i++)
        buffer_format(&messages, "%s\n", tempera_report_message(report, i));
    // In base64, nothing that a message quotes can be taken for script.
    buffer_format(&script, "update({version: %.6f, failed: %s, messages: \"", view->version,
                  has_new_player ? "false" : "true");
    buffer_append_base64(&script, buffer_text(&messages), messages.size);
    buffer_append_text(&script, "\"});\n");
    script.failed |= messages.failed;
    buffer_free(&messages);
    return file_write_buffer(view->state.bytes, &script, report);
}
