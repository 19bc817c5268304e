#include "scenes/cube/kinds.h"

const item_family cube_family = {0};
