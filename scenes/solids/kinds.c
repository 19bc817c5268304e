#include "scenes/solids/kinds.h"

const item_family solids_family = {0};
