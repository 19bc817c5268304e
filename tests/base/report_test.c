#include "base/report.h"

#include <errno.h>

#include "base/suggest.h"
#include "tests/support/support.h"

Test(report, an_error_shows_its_line_with_a_caret_and_is_kept_once)
{
    tempera_report *report = empty_report();
    const source_text source = {"a.yaml", "one\r\n\t\u00E9 raduis\nthree", 20};
    for (int i = 0; i < 2; i++) {
        report_error(report, source_place_at(&source, 9), "unknown key");
        suggestion search = suggestion_for("raduis", 6);
        suggestion_offer(&search, "radians");
        suggestion_offer(&search, "radius");
        suggestion_report(&search, report);
    }
    cr_assert_eq(tempera_report_count(report), 1);
    cr_assert_str_eq(
        tempera_report_message(report, 0),
        "a.yaml:2:4: unknown key\n     \u00E9 raduis\n       ^\n  did you mean 'radius'?");
}

Test(report, a_long_line_is_clipped_round_the_caret)
{
    tempera_report *report = empty_report();
    const char *text = format_text("%5000sX%5000s", "", "");
    const source_text source = {"a", text, strlen(text)};
    report_warning(report, source_place_at(&source, 5000), "odd");
    const char *line = strchr(tempera_report_message(report, 0), '\n'),
               *caret = strchr(line + 1, '\n');
    cr_assert_lt(caret - line, 140);
    cr_assert_eq(strchr(line, 'X') - line, strchr(caret, '^') - caret);
    cr_assert(tempera_report_is_warning(report, 0));
}

Test(report, reports_merge_and_give_the_reason_of_the_system)
{
    tempera_report *report = empty_report();
    tempera_report *other;
    tempera_report_create(&other);
    cr_assert_eq(report_system(other, ENOSPC, "cannot write"), TEMPERA_SYSTEM_ERROR);
    report_merge(report, other);
    report_merge(report, other);
    tempera_report_destroy(other);
    cr_assert_str_eq(tempera_report_message(report, 0), "cannot write: No space left on device");
    cr_assert_null(tempera_report_message(report, 1));
}
