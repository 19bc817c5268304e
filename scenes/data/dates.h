// Dates and times of day. In data they stay text, so that they are shown as they were typed; here
// they become seconds since 1970, in UTC and the Gregorian calendar.
#pragma once
#include "base/report.h"
#include "scenes/expression/value.h"

enum {
    SECONDS_IN_A_DAY = 86400,
    SECONDS_IN_A_YEAR = 31556952, ///< The Gregorian mean.
};

typedef struct {
    int32_t year, month, day; ///< The last two count from 1.
    double seconds;           ///< Into the day.
} civil_time;

/// A month or day out of its range carries over, so month 13 is the next year's January.
double seconds_of_civil(civil_time time);

/// `seconds` is brought within a million years of 1970.
civil_time civil_of_seconds(double seconds);

/// Reads 2024-03-31, 2024/03/31, 2024-03, 31.3.2024, 31 Mar 2024 or March 31, 2024, with a time
/// such as 14:30, 14:30:05.2Z, 14:30+02:00 or 2:30 PM after it or not; and 31/3/2024 or 3/31/2024,
/// unless it can be read both ways.
bool date_parse(const char *text, double *seconds);

/// Whether it is a list whose first item that is no gap reads as a date, in one way or two.
bool values_are_dates(value list);

/// Sets `seconds` for each item, to NaN for a gap. The list as a whole settles whether 1/2/2024 has
/// its day or its month first; if it cannot, or an item is no date, that is an error at `place`.
tempera_status dates_read(value list, double *seconds, source_place place, tempera_report *report);
