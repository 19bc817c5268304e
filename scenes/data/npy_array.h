// The elements of a NumPy array whose header has been read, as values.
#pragma once
#include "scenes/data/npy.h"

enum {
    NPY_MAX_DIMENSIONS = 64,   ///< As in NumPy.
    NPY_WINDOW_SIZE = 1 << 14, ///< Bytes that are read at a time; no element is longer.
};

/// A type as its string has it: "<f8", "|b1", "<U12" or "<M8[s]".
typedef struct {
    char kind;
    bool is_big_endian;
    uint32_t size;
    double seconds, months; ///< In a unit of a date or a duration.
} element_type;

/// What all parts of one array share.
typedef struct {
    npy_source source;
    element_type type;
    uint32_t rank;
    uint32_t shape[NPY_MAX_DIMENSIONS];
    uint64_t strides[NPY_MAX_DIMENSIONS]; ///< In bytes.
} array_layout;

/// Bad input, with the file's name before the cause.
static inline tempera_status npy_refuse(const npy_source *source, const char *cause,
                                        tempera_report *report)
{
    report_error(report, NO_PLACE, "%s: %s", source->name, cause);
    return TEMPERA_BAD_INPUT;
}

tempera_status npy_read_bytes(const npy_source *source, uint64_t offset, size_t size, char *out,
                              tempera_report *report);

/// The array whose first element is at `offset`. `layout` must last as long as `pool`.
tempera_status npy_make_array(const array_layout *layout, uint64_t offset, arena *pool, value *out,
                              tempera_report *report);
