// Loading the top of a scene, and likewise the scene within each `view`.
#pragma once
#include "scenes/load/loader.h"

/// `keys` has its includes merged in.
tempera_status stage_load_root(loader *work, const node *keys);
