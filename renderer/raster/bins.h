// Sorts steps of painting into the bands that they touch, keeping their order.
#pragma once
#include <stdint.h>

#include "base/array.h"

/// Bands from `first` up to `end`, which is left out.
typedef struct {
    uint16_t first, end;
} band_range;

typedef struct {
    uint32_t step;
    band_range bands;
} bin_item;

/// A zeroed set is empty. Only so many bands are filled at a time that memory stays in proportion
/// to the items, however tall they are.
typedef struct {
    ARRAY(bin_item) items; ///< The caller adds these, none with an empty range.
    ARRAY(size_t) sizes, ends;
    ARRAY(uint32_t) steps;
    band_range filled;
} band_bins;

/// Call when all the items are there. False if memory ran out.
bool bins_close(band_bins *bins, int32_t band_count);

/// Valid until the next call, which is quickest for the next band.
const uint32_t *bins_steps(band_bins *bins, int32_t band_index, size_t *count);

void bins_free(band_bins *bins);
