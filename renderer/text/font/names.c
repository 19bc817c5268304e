#include "renderer/text/font/names.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"

bool font_name_is_file(const char *name, const char *path)
{
    static const char *const extensions[] = {"ttf", "otf", "ttc", "otc", "woff", "woff2"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (file_has_extension(path, extensions[i]))
            return true;
    struct stat about;
    return strchr(name, '/') || (stat(path, &about) == 0 && !S_ISDIR(about.st_mode));
}

tempera_status font_report_missing(const installed_fonts *fonts, const char *name, bool is_error,
                                   source_place place, tempera_report *report)
{
    if (is_error)
        report_error(report, place, "'%s' is neither a file nor an installed font", name);
    else
        report_warning(report, place, "'%s' is not installed, so the other fonts serve", name);
    suggestion search = suggestion_for(name, strlen(name));
    font_offer_built_in_names(&search);
    installed_offer_names(fonts, &search);
    if (!suggestion_report(&search, report))
        report_hint(report, "sans, serif and mono are built in, and fc-list shows the rest");
    return is_error ? TEMPERA_BAD_INPUT : TEMPERA_OK;
}
