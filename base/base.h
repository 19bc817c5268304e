/// What every part of Tempera shares: statuses, reports of errors, vectors and colours.
///
/// In any struct that starts with `struct_size`, set that to its sizeof, whether you fill the
/// struct or the library does. Later releases may add fields at its end. A field that either side
/// lacks counts as zero, which asks for the default. Other structs never change.
///
/// Later releases may add values to any enum. One that the library does not know is bad input.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TEMPERA_API __attribute__((visibility("default")))

/// For C: a pointer to a struct with its struct_size set, which lasts to the end of the block, as
/// in TEMPERA_DEF(style, .fill = 0xFFFF0000) for a tempera_style.
#define TEMPERA_DEF(name, ...) \
    (&(tempera_##name){.struct_size = sizeof(tempera_##name), __VA_ARGS__})

/// The release that these headers belong to.
#define TEMPERA_VERSION "0.2.0"

/// The release of the library that is running.
TEMPERA_API const char *tempera_version(void);

/// Treat any value but TEMPERA_OK as a failure.
typedef enum {
    TEMPERA_OK,
    TEMPERA_BAD_INPUT,    ///< A wrong argument or file, or one past a documented limit.
    TEMPERA_NO_MEMORY,    ///< May come with no message in the report.
    TEMPERA_SYSTEM_ERROR, ///< The disk, permissions or a helper program failed.
    TEMPERA_CANCELLED,    ///< The caller's callback asked to stop.
} tempera_status;

/// A few words for a status, never NULL.
TEMPERA_API const char *tempera_status_text(tempera_status status);

/// Releases memory that the library has handed over. Accepts NULL.
TEMPERA_API void tempera_free(void *memory);

typedef struct {
    double x, y;
} tempera_vec2;

typedef struct {
    double x, y, z;
} tempera_vec3;

/// 0xAARRGGBB in sRGB, with straight alpha. Zero paints nothing.
typedef uint32_t tempera_color;

/// Collects errors and warnings, in words for the user. Every function that takes a report also
/// accepts NULL. A report serves one thread at a time.
typedef struct tempera_report tempera_report;

/// The caller owns *out, which is NULL on failure.
TEMPERA_API tempera_status tempera_report_create(tempera_report **out);

/// Accepts NULL.
TEMPERA_API void tempera_report_destroy(tempera_report *report);

/// Forgets every message.
TEMPERA_API void tempera_report_clear(tempera_report *report);

/// A message is kept once however often it arises.
TEMPERA_API size_t tempera_report_count(const tempera_report *report);

/// "FILE:LINE:COLUMN: cause", the line with a caret, then the likely remedy, as far as each is
/// known. There is no final newline. Valid until the report changes; NULL past the last message.
TEMPERA_API const char *tempera_report_message(const tempera_report *report, size_t index);

/// The parts of a message's place. The file is NULL, and the line and column, which count from 1,
/// are 0, where they are not known.
TEMPERA_API const char *tempera_report_file(const tempera_report *report, size_t index);
TEMPERA_API uint32_t tempera_report_line(const tempera_report *report, size_t index);
TEMPERA_API uint32_t tempera_report_column(const tempera_report *report, size_t index);

/// A warning is no reason for a call to fail.
TEMPERA_API bool tempera_report_is_warning(const tempera_report *report, size_t index);

#ifdef __cplusplus
}
#endif
