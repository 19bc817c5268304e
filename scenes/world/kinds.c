#include "scenes/world/kinds.h"

const item_family world_family = {0};
