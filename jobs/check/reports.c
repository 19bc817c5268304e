// The report page and the JUnit file.
#include "base/embed.h"
#include "base/file.h"
#include "base/status.h"
#include "jobs/check/evidence.h"

EMBED_FILE(report_page_start, "jobs/check/report.html");

static size_t count_failures(const tempera_checker *checker)
{
    size_t failures = 0;
    for (size_t i = 0; i < checker->suites.count; i++)
        failures += checker->suites.items[i].failures;
    return failures;
}

/// Appends `before`, the user's text, then `after`.
static void append_between(buffer *out, const char *before, const char *text, const char *after)
{
    buffer_append_text(out, before);
    buffer_append_escaped(out, text);
    buffer_append_text(out, after);
}

static void append_junit_suite(buffer *out, const tempera_checker *checker, const suite *tally)
{
    append_between(out, "  <testsuite name=\"", tally->name, "\"");
    buffer_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n", tally->count,
                  checker->def.update ? 0 : tally->failures);
    for (size_t i = 0; i < tally->count; i++) {
        const finding *frame = &checker->findings.items[tally->first + i];
        append_between(out, "    <testcase classname=\"", tally->name, "\"");
        append_between(out, " name=\"", frame->name, "\"");
        if (frame->problem && !checker->def.update)
            append_between(out, "><failure message=\"", frame->problem, "\"/></testcase>\n");
        else
            buffer_append_text(out, "/>\n");
    }
    buffer_append_text(out, "  </testsuite>\n");
}

static tempera_status write_junit(const tempera_checker *checker, tempera_report *report)
{
    buffer xml = {0};
    buffer_format(&xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<testsuites name=\"tempera check\" tests=\"%zu\" failures=\"%zu\">\n",
                  checker->findings.count, checker->def.update ? 0 : count_failures(checker));
    for (size_t i = 0; i < checker->suites.count; i++)
        append_junit_suite(&xml, checker, &checker->suites.items[i]);
    buffer_append_text(&xml, "</testsuites>\n");
    return file_write_buffer(checker->def.junit, &xml, report);
}

static void append_image(buffer *out, const tempera_checker *checker, const finding *frame,
                         evidence which)
{
    buffer_format(out, "<img loading=\"lazy\" alt=\"%s\" src=\"", evidence_names[which]);
    evidence_append_path(out, checker, frame, which);
    if (which == EVIDENCE_ACTUAL || frame->has_evidence[EVIDENCE_DIFFERENCE])
        buffer_format(out, "\" width=\"%d\" height=\"%d", frame->hash.width, frame->hash.height);
    buffer_append_text(out, "\">");
}

/// An outline, since a few pixels would not show in a shrunken picture.
static void append_marker(buffer *out, const finding *frame)
{
    pixel_box box = frame->changes;
    double across = 100.0 / frame->hash.width, down = 100.0 / frame->hash.height;
    buffer_format(out, "<i style=\"left:%.2f%%;top:%.2f%%;width:%.2f%%;height:%.2f%%\"></i>",
                  box.left * across, box.top * down, (box.right - box.left) * across,
                  (box.bottom - box.top) * down);
}

static void append_figure(buffer *out, const tempera_checker *checker, const finding *frame,
                          evidence which)
{
    buffer_append_text(out, "<figure><a class=\"picture\" href=\"");
    evidence_append_path(out, checker, frame, which);
    buffer_append_text(out, "\">");
    append_image(out, checker, frame, which);
    if (which == EVIDENCE_DIFFERENCE)
        append_marker(out, frame);
    buffer_format(out, "</a><figcaption>%s", evidence_names[which]);
    if (which == EVIDENCE_DIFFERENCE)
        buffer_format(out, ": x %d to %d, y %d to %d", frame->changes.left,
                      frame->changes.right - 1, frame->changes.top, frame->changes.bottom - 1);
    buffer_append_text(out, "</figcaption></figure>\n");
}

static void append_slider(buffer *out, const tempera_checker *checker, const finding *frame)
{
    buffer_append_text(out, "<figure class=\"wipe\"><span class=\"picture\">");
    append_image(out, checker, frame, EVIDENCE_EXPECTED);
    append_image(out, checker, frame, EVIDENCE_ACTUAL);
    buffer_append_text(out, "</span><figcaption>expected <input type=\"range\" value=\"50\" "
                            "aria-label=\"Share of the expected picture\"> actual"
                            "</figcaption></figure>\n");
}

static void append_page_suite(buffer *out, const tempera_checker *checker, const suite *tally)
{
    append_between(out, tally->failures ? "<h2 class=\"failed\">" : "<h2>", tally->name, "");
    buffer_format(out, " <small>%zu of %zu match ", tally->count - tally->failures, tally->count);
    append_between(out, "", tally->against, "</small></h2>\n");
    for (size_t i = 0; i < tally->count; i++) {
        const finding *frame = &checker->findings.items[tally->first + i];
        if (!frame->problem)
            continue;
        append_between(out, "<section><h3>", frame->name, " ");
        append_between(out, "<small>", frame->problem, "</small></h3>\n");
        for (evidence which = 0; which < EVIDENCE_COUNT; which++)
            if (frame->has_evidence[which])
                append_figure(out, checker, frame, which);
        if (frame->has_evidence[EVIDENCE_DIFFERENCE])
            append_slider(out, checker, frame);
        buffer_append_text(out, "</section>\n");
    }
}

static tempera_status write_page(const tempera_checker *checker, tempera_report *report)
{
    buffer page = {0}, path = {0};
    size_t failures = count_failures(checker);
    buffer_append_text(&page, report_page_start);
    if (failures)
        buffer_format(&page, "<h1>%s: %zu of %zu frames</h1>\n",
                      checker->def.update ? "Updated" : "Different", failures,
                      checker->findings.count);
    else
        buffer_append_text(&page, "<h1>Every frame matches</h1>\n");
    for (size_t i = 0; i < checker->suites.count; i++)
        append_page_suite(&page, checker, &checker->suites.items[i]);
    file_path_within(&path, checker->def.report_folder, "index.html");
    page.failed |= path.failed;
    tempera_status status = file_write_buffer(buffer_text(&path), &page, report);
    buffer_free(&path);
    return status;
}

tempera_status tempera_checker_write_reports(const tempera_checker *checker, tempera_report *report)
{
    if (checker->def.junit)
        TRY(write_junit(checker, report));
    if (!checker->def.report_folder)
        return TEMPERA_OK;
    TRY(write_page(checker, report));
    return evidence_remove_stale(checker, report);
}
