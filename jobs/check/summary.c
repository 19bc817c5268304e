// The few lines that tell how one subject's check went.
#include "jobs/check/run.h"

enum {
    MAX_SUMMARY_LINES = 10
};

static void list_first_failures(const check_run *run, buffer *out)
{
    const suite *results = &run->results;
    size_t listed = 0;
    for (size_t i = 0; i < results->count && listed < MAX_SUMMARY_LINES; i++) {
        const finding *frame = &run->checker->findings.items[results->first + i];
        if (frame->problem)
            buffer_format(out, "%s: %s %s\n", results->name, frame->name, frame->problem);
        listed += frame->problem != NULL;
    }
}

static void summarize_update(const check_run *run, buffer *out)
{
    const suite *results = &run->results;
    size_t compared = (size_t)run->frames.range.count, extras = results->count - compared;
    bool removes = run_removes_extras(run);
    for (size_t i = compared; i < results->count; i++)
        buffer_format(out, "%s: %s %s\n", results->name, removes ? "removed" : "left",
                      run_findings(run)[i].name);
    buffer_format(out, "%s: updated %zu of %zu frame%s in %s", results->name,
                  results->failures - extras, compared, PLURAL(compared), results->against);
    if (extras)
        buffer_format(out, "; %s %zu reference%s with no frame%s", removes ? "removed" : "left",
                      extras, PLURAL(extras), removes ? "" : ", which --prune would remove");
    buffer_append_text(out, "\n");
}

tempera_status run_summarize(const check_run *run, buffer *out)
{
    const suite *results = &run->results;
    const char *plural = PLURAL(results->count);
    if (!results->failures) {
        buffer_format(out, "%s: %zu frame%s match%s %s\n", results->name, results->count, plural,
                      *plural ? "" : "es", results->against);
    } else if (run->checker->def.update) {
        summarize_update(run, out);
    } else if (!run->references.count) {
        buffer_format(out, "%s: no references in %s; --update makes them\n", results->name,
                      results->against);
    } else {
        list_first_failures(run, out);
        buffer_format(out, "%s: %zu of %zu frame%s differ%s from %s\n", results->name,
                      results->failures, results->count, plural, results->failures == 1 ? "s" : "",
                      results->against);
    }
    return buffer_status(out);
}
