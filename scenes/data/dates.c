#include "scenes/data/dates.h"

#include "base/maths.h"
#include "base/number.h"
#include "base/utf8.h"
#include "scenes/data/cells.h"

enum {
    // The calendar repeats every 400 years. Counting them from 1 March of the year 0 puts each leap
    // day last in its year (Hinnant, "chrono-Compatible Low-Level Date Algorithms").
    ERA_YEARS = 400,
    ERA_DAYS = 146097,
    DAYS_TO_1970 = 719468,
    FIRST_YEAR_OF_1900S = 69, ///< Of years with two digits, as in POSIX's strptime.
};

typedef enum {
    DAY_FIRST,
    MONTH_FIRST
} date_order;

static int64_t floor_divide(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static int64_t days_before_year(int64_t of_era)
{
    return 365 * of_era + of_era / 4 - of_era / 100;
}

/// From March on, each five months have 153 days.
static int64_t days_before_month(int64_t from_march)
{
    return (153 * from_march + 2) / 5;
}

double seconds_of_civil(civil_time time)
{
    int64_t months = 12 * (int64_t)time.year + time.month - 3, year = floor_divide(months, 12);
    int64_t era = floor_divide(year, ERA_YEARS);
    int64_t days = era * ERA_DAYS + days_before_year(year - era * ERA_YEARS) +
                   days_before_month(months - 12 * year) + time.day - 1 - DAYS_TO_1970;
    return (double)days * SECONDS_IN_A_DAY + time.seconds;
}

civil_time civil_of_seconds(double seconds)
{
    seconds = maths_clamp(seconds, -3e13, 3e13);
    double whole_days = floor(seconds / SECONDS_IN_A_DAY);
    int64_t days = (int64_t)whole_days + DAYS_TO_1970, era = floor_divide(days, ERA_DAYS);
    days -= era * ERA_DAYS;
    int64_t year = days / 365 < ERA_YEARS ? days / 365 : ERA_YEARS - 1;
    year -= days_before_year(year) > days;
    days -= days_before_year(year);
    int64_t month = (5 * days + 2) / 153;
    return (civil_time){
        (int32_t)(era * ERA_YEARS + year + (month >= 10)), (int32_t)((month + 2) % 12 + 1),
        (int32_t)(days - days_before_month(month) + 1), seconds - whole_days * SECONDS_IN_A_DAY};
}

/// One of a date's three parts.
typedef struct {
    int32_t number;
    size_t digits; ///< Zero for the name of a month, and then `number` is not zero.
} date_field;

/// A zeroed field if there is none.
static date_field take_digits(const char **text, size_t limit)
{
    date_field field = {0};
    for (; field.digits < limit && ascii_is_digit(**text); field.digits++)
        field.number = 10 * field.number + *(*text)++ - '0';
    return field;
}

static bool begins(const char *word, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (ascii_lower(text[i]) != word[i])
            return false;
    return true;
}

static date_field take_field(const char **text)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    size_t size = 0;
    while (ascii_is_letter((*text)[size]))
        size++;
    for (int32_t month = 0; size >= 3 && month < 12; month++) {
        if (begins(months[month], *text, size)) {
            *text += size;
            return (date_field){month + 1, 0};
        }
    }
    return take_digits(text, 4);
}

/// Reads "Z", "UTC", "+02:00" or "-0530", and returns what takes local time to UTC.
static double take_zone(const char **text)
{
    *text += strspn(*text, " ");
    *text += **text == 'Z' ? 1 : strncmp(*text, "UTC", 3) == 0 ? 3 : 0;
    if (**text != '+' && **text != '-')
        return 0;
    double sign = *(*text)++ == '+' ? -1 : 1;
    int32_t hours = take_digits(text, 2).number;
    *text += **text == ':';
    return sign * (hours * 3600 + take_digits(text, 2).number * 60);
}

static bool read_time(const char *text, double *out)
{
    *out = 0;
    if (!*text)
        return true;
    size_t gap = *text == 'T' ? 1 : strspn(text, ", ");
    text += gap;
    date_field hours = take_digits(&text, 2);
    if (!gap || !hours.digits || hours.number > 24 || *text++ != ':')
        return false;
    date_field minutes = take_digits(&text, 2);
    if (*text == ':' && ascii_is_digit(text[1]))
        text += 1 + number_parse(text + 1, strspn(text + 1, "0123456789."), out);
    text += strspn(text, " ");
    if (ascii_spells(text, strnlen(text, 2), "am") || ascii_spells(text, strnlen(text, 2), "pm")) {
        hours.number = hours.number % 12 + (ascii_lower(*text) == 'p' ? 12 : 0);
        text += 2;
    }
    bool is_right = minutes.digits == 2 && minutes.number < 60 && *out < 61;
    *out += hours.number * 3600 + minutes.number * 60 + take_zone(&text);
    return is_right && !*text;
}

/// `order` matters only for three numbers with the year last, and with no dots: those put the day
/// first.
static bool read_date(const char *text, date_order order, double *out)
{
    date_field fields[3] = {take_field(&text)};
    char separator = *text;
    for (int i = 1; i < 3 && *text; i++) {
        size_t gap = strspn(text, "-/., ");
        text += gap;
        fields[i] = gap ? take_field(&text) : (date_field){0};
    }
    date_field year = fields[2], month = fields[1], day = fields[0];
    if (fields[0].digits == 4) {
        year = fields[0];
        day = fields[2].digits || separator == '.' ? fields[2] : (date_field){1, 1};
    } else if (!fields[0].digits ||
               (fields[1].digits && separator != '.' && order == MONTH_FIRST)) {
        month = fields[0];
        day = fields[1];
    }
    if (year.digits == 2)
        year.number += year.number < FIRST_YEAR_OF_1900S ? 2000 : 1900;
    civil_time time = {year.number, month.number, day.number, 0};
    civil_time kept = civil_of_seconds(seconds_of_civil(time));
    if ((year.digits != 2 && year.digits != 4) || !day.digits || kept.month != time.month ||
        kept.day != time.day || !read_time(text, &time.seconds))
        return false;
    *out = seconds_of_civil(time);
    return true;
}

bool date_parse(const char *text, double *seconds)
{
    double other;
    if (!read_date(text, DAY_FIRST, seconds))
        return read_date(text, MONTH_FIRST, seconds);
    return !read_date(text, MONTH_FIRST, &other) || other == *seconds;
}

static bool is_gap(value item)
{
    return item.type == VALUE_STRING && cell_is_gap(item.text);
}

static bool read_item(value item, date_order order, double *out)
{
    *out = NAN;
    return is_gap(item) || (item.type == VALUE_STRING && read_date(item.text, order, out));
}

bool values_are_dates(value list)
{
    double unused;
    for (uint32_t i = 0; list.type == VALUE_LIST && i < list.count; i++)
        if (!is_gap(list.items[i]))
            return read_item(list.items[i], DAY_FIRST, &unused) ||
                   read_item(list.items[i], MONTH_FIRST, &unused);
    return false;
}

/// Returns how many items it read, up to the first that is no date in that order.
static uint32_t read_all(value list, date_order order, double *seconds)
{
    uint32_t count = 0;
    while (count < list.count && read_item(list.items[count], order, &seconds[count]))
        count++;
    return count;
}

tempera_status dates_read(value list, double *seconds, source_place place, tempera_report *report)
{
    uint32_t by_day = read_all(list, DAY_FIRST, seconds);
    uint32_t by_month = 0, doubtful = list.count;
    for (double other;
         by_month < list.count && read_item(list.items[by_month], MONTH_FIRST, &other); by_month++)
        if (by_month < by_day && doubtful == list.count && !isnan(other) &&
            other != seconds[by_month])
            doubtful = by_month;
    uint32_t read = by_day > by_month ? by_day : by_month;
    if (read == list.count && (by_day != by_month || doubtful == list.count)) {
        if (by_day < by_month)
            read_all(list, MONTH_FIRST, seconds);
        return TEMPERA_OK;
    }
    value blamed = list.items[read < list.count ? read : doubtful];
    const char *text = blamed.type == VALUE_STRING ? blamed.text : value_type_name(blamed.type);
    report_error(report, place,
                 read < list.count ? "'%.*s' is no date, or not one like those before it"
                                   : "'%.*s' could have its day or its month first",
                 quoted_size(text, strlen(text)), text);
    return report_hint(report, "write dates as year, month and day, as in 2024-03-31");
}
