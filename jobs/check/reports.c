#include "jobs/check/reports.h"

#include <sys/stat.h>

#include "base/file_draft.h"
#include "base/file_guard.h"
#include "base/status.h"

tempera_status path_in_report(const tempera_checker *checker, const char *name, buffer *path)
{
    const char *folder = checker->def.report_folder;
    if (folder)
        file_path_within(path, folder, name);
    return buffer_status(path);
}

typedef struct {
    void (*append)(buffer *out, const tempera_checker *checker);
    const char *signature, *description;
} report_kind;

static const report_kind junit_report = {junit_append, JUNIT_SIGNATURE, "a JUnit report"};
static const report_kind page_report = {report_page_append, REPORT_PAGE_SIGNATURE,
                                        "the report of a check"};

static tempera_status write_report(const tempera_checker *checker, const report_kind *kind,
                                   const char *path, tempera_report *report)
{
    TRY(file_refuse_foreign(path, kind->signature, kind->description, report));
    // An unfinished check only takes back an earlier report. A pipe must not get two.
    struct stat facts;
    if (checker_is_unfinished(checker) &&
        (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || !facts.st_size))
        return TEMPERA_OK;
    buffer text = {0};
    kind->append(&text, checker);
    return file_write_buffer(path, &text, report);
}

tempera_status tempera_checker_write_reports(const tempera_checker *checker, tempera_report *report)
{
    const tempera_checker_def *def = &checker->def;
    buffer page = {0};
    tempera_status status = path_in_report(checker, "index.html", &page);
    if (status == TEMPERA_OK && def->report_folder)
        status = write_report(checker, &page_report, page.bytes, report);
    if (status == TEMPERA_OK && def->report_folder && checker->suites.count)
        status = evidence_remove_stale(checker, report);
    buffer_free(&page);
    // Each is written even if the other cannot be, so that neither tells of an earlier run.
    tempera_status junit_status =
        def->junit ? write_report(checker, &junit_report, def->junit, report) : TEMPERA_OK;
    return status == TEMPERA_OK ? junit_status : status;
}
