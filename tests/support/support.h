// What most tests need: a scratch folder, files, texts and a report. Each test is a process of its
// own, and the texts that these functions return live until it ends. They are for one thread.
#pragma once
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/buffer.h"

/// Makes a new folder the working one; it is removed when the test ends.
void enter_scratch_folder(void);

const char *format_text(const char *format, ...) PRINTF_LIKE(1);
const char *vformat_text(const char *format, va_list arguments) VPRINTF_LIKE(1);

/// An environment variable that `make test` sets.
const char *test_setting(const char *name);

/// A path in the source tree.
const char *project_path(const char *relative);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void copy_from_project(const char *relative, const char *path);

/// The whole contents, followed by a zero byte. `size` may be NULL.
const char *read_bytes(const char *path, size_t *size);
const char *read_and_close(FILE *file, size_t *size);

bool files_are_equal(const char *one, const char *other);

/// The test's one report, which each call clears.
tempera_report *empty_report(void);

/// Or "", if there is no such message.
const char *message_of(const tempera_report *report, size_t index);

/// Each followed by a newline.
const char *messages_of(const tempera_report *report);

#define ASSERT_HOLDS(text, part) ASSERT_SEARCH(text, part, true)
#define ASSERT_LACKS(text, part) ASSERT_SEARCH(text, part, false)

/// Evaluates the text only once, since that may run a program.
#define ASSERT_SEARCH(text, part, is_wanted)                                              \
    do {                                                                                  \
        const char *text_ = (text), *part_ = (part);                                      \
        cr_assert(text_, "there is no text to search for '%s'", part_);                   \
        cr_assert((strstr(text_, part_) != NULL) == (is_wanted), "'%s' is %s: %s", part_, \
                  (is_wanted) ? "not in" : "in", text_);                                  \
    } while (0)
