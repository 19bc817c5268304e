// The files that a file names, such as a model's materials and textures. They are only ever read
// from the disk: nothing is fetched.
#pragma once
#include "base/buffer.h"

/// Whether it is a regular file: a device or a pipe could hold the reader up for ever.
bool companion_is_file(const char *path);

/// Sets `path` to that of the regular file that `holder` calls `name`, and returns whether there is
/// one. Names come from other machines, so a Windows path, escaped spaces and another letter case
/// are understood, and failing the folder that is named, the holder's own is tried. If there is no
/// such file, it is where it was looked for first.
bool companion_find(buffer *path, const char *holder, const char *name, size_t size);
