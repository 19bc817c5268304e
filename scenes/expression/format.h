// Values as text, for the fields of a string.
#pragma once
#include "scenes/expression/operators.h"

/// [[fill]align][sign][0][width][,][.precision][style], with the meanings that Python gives them.
struct field_format {
    char fill, align, sign, style; ///< Zero where not given.
    bool groups_thousands;
    int32_t width, precision; ///< A precision that is not given is negative.
};

/// False if the text is not a format.
bool format_parse(const char *text, size_t size, field_format *out);
tempera_status format_field(operation_site site, const field_format *format, value given,
                            value *out);

/// One string of all the values, each in its plain form.
tempera_status format_join(operation_site site, const value *parts, uint32_t count, value *out);
