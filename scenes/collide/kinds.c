#include "scenes/collide/kinds.h"

const item_family collide_family = {0};
