#include "jobs/outputs/sequence_names.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

#include "base/file_draft.h"
#include "base/status.h"
#include "base/utf8.h"

#define FOLDER_PREFIX "frame_"
#define FOLDER_SUFFIX ".png"

enum {
    MAX_DIGITS = 20
};

/// The size of the %d, %4d or %04d at `text`, or zero.
static size_t field_size(const char *text)
{
    if (text[0] != '%')
        return 0;
    size_t digits = strspn(text + 1, "0123456789");
    return text[1 + digits] == 'd' ? digits + 2 : 0;
}

/// Returns the first field or the text's end. `literal`, if given, gets what comes before, with
/// each %% as one per cent sign.
static const char *find_field(const char *text, buffer *literal)
{
    for (; *text && !field_size(text); text++) {
        if (literal)
            buffer_append(literal, text, 1);
        text += text[0] == '%' && text[1] == '%';
    }
    return text;
}

bool sequence_is_pattern(const char *path)
{
    return *find_field(file_name(path), NULL);
}

static tempera_status names_status(const sequence *names)
{
    return status_of_memory(!names->before.failed && !names->after.failed);
}

tempera_status sequence_from_pattern(sequence *out, const char *pattern, tempera_report *report)
{
    *out = (sequence){0};
    file_path_beside(&out->before, pattern, "");
    const char *field = find_field(file_name(pattern), &out->before);
    for (const char *at = field + 1; ascii_is_digit(*at) && out->digits <= MAX_DIGITS; at++)
        out->digits = out->digits * 10 + (*at - '0');
    if (out->digits > MAX_DIGITS)
        return report_error(report, NO_PLACE, "'%s' asks for more digits than the limit of %d",
                            pattern, MAX_DIGITS);
    if (*find_field(field + field_size(field), &out->after)) {
        report_error(report, NO_PLACE, "'%s' has two places for the frame's number", pattern);
        return report_hint(report, "keep one; write %%%% for a per cent sign");
    }
    return names_status(out);
}

static int digit_count(int32_t number)
{
    int count = 1;
    for (; number >= 10; number /= 10)
        count++;
    return count;
}

static int at_least(int minimum, int number)
{
    return number > minimum ? number : minimum;
}

tempera_status sequence_in_folder(sequence *out, const char *folder, int32_t frame_count)
{
    *out = (sequence){.digits = at_least(SEQUENCE_MIN_FOLDER_DIGITS, digit_count(frame_count - 1)),
                      .is_folder = true};
    file_path_within(&out->before, folder, FOLDER_PREFIX);
    buffer_append_text(&out->after, FOLDER_SUFFIX);
    return names_status(out);
}

bool sequence_is_folder_frame(const char *name)
{
    if (strncmp(name, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) != 0)
        return false;
    const char *number = name + strlen(FOLDER_PREFIX);
    size_t digits = strspn(number, "0123456789");
    return digits >= SEQUENCE_MIN_FOLDER_DIGITS && digits <= (size_t)digit_count(INT32_MAX) &&
           strcmp(number + digits, FOLDER_SUFFIX) == 0;
}

void sequence_free(sequence *names)
{
    buffer_free(&names->before);
    buffer_free(&names->after);
}

tempera_status sequence_path(const sequence *names, int32_t frame, buffer *out)
{
    buffer_clear(out);
    buffer_format(out, "%s%0*d%s", buffer_text(&names->before), names->digits, frame,
                  buffer_text(&names->after));
    return buffer_status(out);
}

/// Whether the sequence could have made a file of this name; if so, fills in its number.
static bool read_name(const sequence *names, const char *name, sequence_file *out)
{
    const char *prefix = file_name(buffer_text(&names->before));
    size_t size = strlen(name), start = strlen(prefix), suffix_size = names->after.size;
    if (size <= start + suffix_size || strncmp(name, prefix, start) != 0 ||
        strcmp(name + size - suffix_size, buffer_text(&names->after)) != 0)
        return false;
    int64_t frame = 0;
    for (size_t i = start; i < size - suffix_size; i++)
        if (!ascii_is_digit(name[i]) || (frame = frame * 10 + (name[i] - '0')) > INT32_MAX)
            return false;
    out->digits = (int)(size - suffix_size - start);
    out->frame = (int32_t)frame;
    out->has_other_width = out->digits != at_least(names->digits, digit_count(out->frame));
    return names->is_folder ? sequence_is_folder_frame(name) : !out->has_other_width;
}

static tempera_status visit_entries(const sequence *names, DIR *folder, buffer *path,
                                    sequence_visitor *visit, void *context)
{
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char intended[NAME_MAX + 1];
        sequence_file file = {.is_abandoned_draft =
                                  file_is_abandoned_draft(entry->d_name, intended)};
        if (entry->d_type == DT_DIR ||
            !read_name(names, file.is_abandoned_draft ? intended : entry->d_name, &file))
            continue;
        buffer_clear(path);
        file_path_beside(path, buffer_text(&names->before), entry->d_name);
        TRY(buffer_status(path));
        file.path = buffer_text(path);
        TRY(visit(context, &file));
    }
    return TEMPERA_OK;
}

tempera_status sequence_visit(const sequence *names, sequence_visitor *visit, void *context,
                              tempera_report *report)
{
    buffer path = {0};
    file_path_beside(&path, buffer_text(&names->before), ".");
    tempera_status status = buffer_status(&path);
    DIR *folder = status == TEMPERA_OK ? opendir(buffer_text(&path)) : NULL;
    if (folder) {
        status = visit_entries(names, folder, &path, visit, context);
        closedir(folder);
    } else if (status == TEMPERA_OK && errno != ENOENT && errno != ENOTDIR) {
        status = report_system(report, errno, "cannot list '%s'", buffer_text(&path));
    }
    buffer_free(&path);
    return status;
}
