// Results go to standard output, and messages to standard error.
#pragma once
#include "base/report.h"

/// Prints the messages, and empties the report. `status` speaks for a failure that left none.
void console_print_report(tempera_report *report, tempera_status status);

/// Prints a result that was built in memory, and frees it.
tempera_status console_print_result(buffer *text);

/// The same for a text that the library allocated. Returns TEMPERA_OK.
tempera_status console_print_text(char *text);

/// Sends what is waiting for standard output, and reports any write to it that failed.
tempera_status console_flush(tempera_report *report);
