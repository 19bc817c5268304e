// A folder for a benchmark's files, which is removed when the benchmark ends.
#pragma once

/// The path of a file in it, which lasts for eight more calls.
const char *scratch_path(const char *name);
