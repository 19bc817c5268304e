// What a user means by a font's name: a file, a built-in family or an installed one.
#pragma once
#include "base/report.h"
#include "renderer/text/font/installed.h"

/// A name is a file's if there is one at `path`, to which it leads, or if it is spelled like one.
bool font_name_is_file(const char *name, const char *path);

/// Says that a name is no font's, with the likeliest that is. A warning says that others serve.
tempera_status font_report_missing(const installed_fonts *fonts, const char *name, bool is_error,
                                   source_place place, tempera_report *report);
