// The URIs by which SVG and glTF name a file, or hold its bytes.
#pragma once
#include "base/buffer.h"

/// Whether it starts with a scheme, such as "https:" or "data:", or with "//".
bool uri_is_absolute(const char *uri);
bool uri_holds_data(const char *uri);

/// Appends the text with each %XX decoded.
void uri_append_decoded(buffer *out, const char *uri);

/// Appends the bytes of a "data:" URI (RFC 2397). False if it is broken.
bool uri_append_data(buffer *out, const char *uri);
