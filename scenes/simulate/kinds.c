#include "scenes/simulate/kinds.h"

const item_family simulate_family = {0};
