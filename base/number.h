// Numbers as text, the same in every locale.
#pragma once
#include <stddef.h>

#include "base/buffer.h"

/// Reads a decimal number, with optional sign and exponent, from the start of `text`, correctly
/// rounded. Returns the bytes used, or 0 if there is none. One too large reads as an infinity.
size_t number_parse(const char *text, size_t size, double *out);

/// Appends enough digits to read back exactly, and few more; in a form that JSON allows, if the
/// number is finite. Zero has no sign.
void number_append(buffer *out, double number);
