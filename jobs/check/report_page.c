// The report page: an overview, and then each failing frame, the worst first. It reads well without
// its script, which CI servers often forbid; only the slider needs that.
#include <string.h>

#include "base/compare.h"
#include "base/embed.h"
#include "base/maths.h"
#include "jobs/check/reports.h"

EMBED_FILE(report_page_start, "jobs/check/report.html");

enum {
    MAX_THUMBNAILS = 12,
    MAX_RANGES = 8,   ///< Of one kind of failure, in a row of the overview.
    ZOOM_MARGIN = 12, ///< Pixels that show around the changes.
};

typedef struct {
    const finding *frame;
    const suite *results;
    size_t id; ///< Its index among all the findings.
} failure;

typedef ARRAY(failure) failure_list;

static int compare_worst_first(const void *left, const void *right)
{
    const failure *a = left, *b = right;
    if (a->frame->severity != b->frame->severity)
        return a->frame->severity > b->frame->severity ? -1 : 1;
    return COMPARE(a->id, b->id);
}

static bool list_failures(const tempera_checker *checker, failure_list *out)
{
    for (size_t i = 0; i < checker->suites.count; i++) {
        const suite *results = &checker->suites.items[i];
        for (size_t id = results->first; id < results->first + results->count; id++) {
            const finding *frame = &checker->findings.items[id];
            if (frame->problem && !ARRAY_PUSH(out, (failure){frame, results, id}))
                return false;
        }
    }
    ARRAY_SORT(out, compare_worst_first);
    return true;
}

/// A scene's frame goes by its number, and a folder's picture by its name.
static void append_short_name(buffer *out, const suite *results, const finding *frame)
{
    const char *digits = results->is_scene ? strpbrk(frame->name, "0123456789") : NULL;
    if (digits)
        buffer_format(out, "%llu", strtoull(digits, NULL, 10));
    else
        buffer_append_escaped(out, frame->name);
}

/// As in "pixels 3–7, 12", if any of the suite's frames failed in this way.
static void append_ranges(buffer *out, const finding *frames, const suite *results,
                          failure_kind kind)
{
    size_t ranges = 0, unlisted = 0;
    for (size_t first = 0, last; first < results->count; first = last + 1) {
        last = first;
        if (frames[first].failure != kind)
            continue;
        while (results->is_scene && last + 1 < results->count && frames[last + 1].failure == kind)
            last++;
        if (ranges++ >= MAX_RANGES) {
            unlisted += last - first + 1;
            continue;
        }
        if (ranges == 1)
            buffer_format(out, "<p><span class=\"kind\">%s</span>", failure_names[kind]);
        buffer_format(out, "%s <a href=\"#f%zu\">", ranges > 1 ? "," : "", results->first + first);
        append_short_name(out, results, &frames[first]);
        if (last > first) {
            buffer_append_text(out, "–");
            append_short_name(out, results, &frames[last]);
        }
        buffer_append_text(out, "</a>");
    }
    if (unlisted)
        buffer_format(out, " and %zu more", unlisted);
}

static void append_row(buffer *out, const tempera_checker *checker, const suite *results)
{
    append_between(out, results->failures ? "<tr class=\"failed\"><td>" : "<tr><td>", results->name,
                   "");
    append_between(out, "<td>", results->against, "");
    buffer_format(out, "<td>%zu of %zu<td>", results->count - results->failures, results->count);
    for (failure_kind kind = FAILURE_NONE + 1; kind < FAILURE_KIND_COUNT; kind++)
        append_ranges(out, checker->findings.items + results->first, results, kind);
    buffer_append_text(out, "\n");
}

static void append_table(buffer *out, const tempera_checker *checker)
{
    const suite *suites = checker->suites.items;
    buffer_append_text(out, "<table>\n<tr><th>Checked<th>Against<th>Match<th>Frames that differ\n");
    for (size_t i = 0; i < checker->suites.count; i++)
        if (suites[i].failures)
            append_row(out, checker, &suites[i]);
    for (size_t i = 0; i < checker->suites.count; i++)
        if (!suites[i].failures)
            append_row(out, checker, &suites[i]);
    buffer_append_text(out, "</table>\n");
}

/// The sizes, as variables for the style sheet: the box that holds both pictures, the changed
/// pixels, and the magnification and middle of the view that shows them.
static void append_geometry(buffer *out, const finding *frame)
{
    double width = 1, height = 1;
    for (evidence which = 0; which < EVIDENCE_COUNT; which++) {
        width = maths_max(width, frame->pictures[which].width);
        height = maths_max(height, frame->pictures[which].height);
    }
    buffer_format(out, " style=\"--w:%.0f;--h:%.0f", width, height);
    pixel_box box = frame->changes;
    if (!pixel_box_is_empty(box)) {
        int32_t across = box.right - box.left, down = box.bottom - box.top;
        double zoom = maths_max(
            1, maths_min(width / (across + 2 * ZOOM_MARGIN), height / (down + 2 * ZOOM_MARGIN)));
        double left = maths_clamp((box.left + across / 2.0) / width - 0.5 / zoom, 0, 1 - 1 / zoom);
        double top = maths_clamp((box.top + down / 2.0) / height - 0.5 / zoom, 0, 1 - 1 / zoom);
        buffer_format(out,
                      ";--x:%d;--y:%d;--across:%d;--down:%d;--zoom:%.4f;--left:%.6f;--top:%.6f",
                      box.left, box.top, across, down, zoom, left, top);
    }
    buffer_append_text(out, "\"");
}

/// Both pictures of a frame get the same scale, so a change of size shows.
static void append_layer(buffer *out, const finding *frame, evidence which)
{
    pixel_hash picture = frame->pictures[which];
    buffer_format(out,
                  "<span class=\"layer\"><img loading=\"lazy\" alt=\"%s\" style=\"--own:%d\" "
                  "width=\"%d\" height=\"%d\" src=\"",
                  evidence_names[which], picture.width, picture.width, picture.height);
    evidence_append_path(out, frame, which);
    // An outline, since a few pixels would not show in a shrunken picture.
    buffer_append_text(out, which == EVIDENCE_DIFFERENCE ? "\"><i></i></span>" : "\"></span>");
}

static void append_thumbnails(buffer *out, const failure_list *failures)
{
    buffer_append_text(out, "<h2>The worst frames</h2>\n<nav>\n");
    for (size_t i = 0; i < failures->count && i < MAX_THUMBNAILS; i++) {
        const failure *each = &failures->items[i];
        buffer_format(out, "<a href=\"#f%zu\"", each->id);
        append_geometry(out, each->frame);
        buffer_append_text(out, "><span class=\"view\">");
        if (evidence_best(each->frame) != EVIDENCE_COUNT)
            append_layer(out, each->frame, evidence_best(each->frame));
        append_between(out, "</span>", each->results->name, " ");
        append_short_name(out, each->results, each->frame);
        buffer_format(out, " <span class=\"kind\">%s</span></a>\n",
                      failure_names[each->frame->failure]);
    }
    buffer_append_text(out, "</nav>\n");
}

static void append_figure(buffer *out, const finding *frame, evidence which)
{
    buffer_append_text(out, "<figure><a class=\"view\" href=\"");
    evidence_append_path(out, frame, which);
    buffer_append_text(out, "\">");
    append_layer(out, frame, which);
    buffer_format(out, "</a><figcaption>%s: ", evidence_names[which]);
    if (which == EVIDENCE_DIFFERENCE)
        buffer_format(out, "x %d to %d, y %d to %d", frame->changes.left, frame->changes.right - 1,
                      frame->changes.top, frame->changes.bottom - 1);
    else
        buffer_format(out, "%d × %d", frame->pictures[which].width, frame->pictures[which].height);
    buffer_append_text(out, "</figcaption></figure>\n");
}

/// Each label is clipped with its picture, so it is always on the half that it names.
static void append_slider(buffer *out, const finding *frame)
{
    buffer_append_text(out, "<figure class=\"wipe\"><span class=\"view\">");
    for (evidence which = EVIDENCE_EXPECTED; which <= EVIDENCE_ACTUAL; which++) {
        buffer_format(out, "<span class=\"half %s\">", evidence_names[which]);
        append_layer(out, frame, which);
        buffer_format(out, "<b>%s</b></span>", evidence_names[which]);
    }
    buffer_append_text(out, "<input type=\"range\" value=\"50\" step=\"any\" autocomplete=\"off\" "
                            "aria-label=\"How much of the expected picture shows\"></span>"
                            "<figcaption>drag to compare</figcaption></figure>\n");
}

static void append_section(buffer *out, const failure *shown)
{
    const finding *frame = shown->frame;
    buffer_format(out, "<section id=\"f%zu\"", shown->id);
    append_geometry(out, frame);
    append_between(out, "><header><h3>", shown->results->name, ": ");
    append_between(out, "", frame->name, " ");
    append_between(out, "<small>", frame->problem, "</small></h3>");
    if (!pixel_box_is_empty(frame->changes))
        buffer_append_text(out, "<label><input type=\"checkbox\"> Zoom to the changes</label>");
    buffer_append_text(out, "</header>\n");
    for (evidence which = 0; which < EVIDENCE_COUNT; which++)
        if (evidence_exists(frame, which))
            append_figure(out, frame, which);
    if (evidence_exists(frame, EVIDENCE_EXPECTED) && evidence_exists(frame, EVIDENCE_ACTUAL))
        append_slider(out, frame);
    buffer_append_text(out, "</section>\n");
}

static void append_heading(buffer *out, const tempera_checker *checker)
{
    size_t failures = checker_failure_count(checker), count = checker->findings.count;
    const char *error = checker_error(checker), *plural = PLURAL(count);
    if (error)
        append_between(out, "<h1 class=\"failed\">The check did not finish</h1>\n<pre>", error,
                       "</pre>\n");
    else if (!failures)
        buffer_append_text(out, "<h1>Every frame matches</h1>\n");
    else if (checker->def.update)
        buffer_format(out, "<h1>%zu of %zu frame%s differed before this update</h1>\n", failures,
                      count, plural);
    else
        buffer_format(out, "<h1 class=\"failed\">%zu of %zu frame%s differ%s</h1>\n", failures,
                      count, plural, failures == 1 ? "s" : "");
}

void report_page_append(buffer *out, const tempera_checker *checker)
{
    failure_list failures = {0};
    buffer_append_text(out, report_page_start);
    out->failed |= !list_failures(checker, &failures);
    append_heading(out, checker);
    if (checker->suites.count)
        append_table(out, checker);
    if (failures.count > 1) {
        append_thumbnails(out, &failures);
        buffer_append_text(out, "<h2>Each frame, the worst first</h2>\n");
    }
    for (size_t i = 0; i < failures.count; i++)
        append_section(out, &failures.items[i]);
    ARRAY_FREE(&failures);
}
