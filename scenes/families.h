// Every family of item kinds.
#pragma once
#include "scenes/model/kind.h"

/// Ends with NULL.
extern const item_family *const scene_families[];
