// Hashes that tell whether a frame on disk was made the way that it would be made now.
#pragma once
#include <stddef.h>
#include <stdint.h>

uint64_t fingerprint_add(uint64_t fingerprint, const void *bytes, size_t size);

/// Of the release, and of the linker's build ID where the library has one.
uint64_t fingerprint_of_build(void);
