// Plain text for a terminal of 80 columns.
#pragma once
#include "base/buffer.h"

/// Goes on from the end of the buffer's last line, and ends the line. The text starts at column
/// `indent` on every line, and a newline in it starts a paragraph.
void wrap_append(buffer *out, const char *text, size_t indent);
