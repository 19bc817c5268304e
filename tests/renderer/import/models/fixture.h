// Reads a model in a scratch folder, and keeps all that came of it for a test to look at.
#pragma once
#include <criterion/criterion.h>

#include "renderer/import/models/model.h"
#include "tests/support/support.h"

extern model read_model;
extern model_file model_options; ///< All but its source.

tempera_status parse_model_bytes(const char *name, const char *bytes, size_t size);
tempera_status parse_model(const char *name, const char *text);

/// From fuzz/seeds.
tempera_status parse_model_seed(const char *path);

/// The message of that number, or "".
const char *model_message(size_t index);

/// Of the first part, which must be there.
const model_shape *model_first_shape(void);

/// Asserts where the first part puts a corner of one of its faces.
void expect_corner(const model_pose *pose, size_t face, size_t corner, vec3 expected);
