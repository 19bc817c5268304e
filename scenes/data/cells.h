// What the text of a table's cell means.
#pragma once
#include "scenes/expression/value.h"

/// Whether the whole cell is a finite number. `decimal_mark` is '.' or ',', and the other then
/// parts thousands; or zero, for whichever comes last in the cell, unless it is repeated.
bool cell_number(const char *cell, char decimal_mark, value *out);

/// Whether it is one with either decimal mark.
bool cell_is_number(const char *cell);

/// The mark in a number that reads two ways, such as 1,200 or 1.200; otherwise zero.
char cell_ambiguous_mark(const char *cell);

/// The decimal mark that a number shows beyond doubt, as 0,5 or 1.200,50 do; otherwise zero.
char cell_proven_mark(const char *cell);

/// Whether it is empty, or one of the words that programs write for a missing number.
bool cell_is_gap(const char *cell);
