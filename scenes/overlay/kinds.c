#include "scenes/overlay/kinds.h"

const item_family overlay_family = {0};
