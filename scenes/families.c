#include "scenes/families.h"

#include "scenes/collide/kinds.h"
#include "scenes/cube/kinds.h"
#include "scenes/frame/structure.h"
#include "scenes/overlay/kinds.h"
#include "scenes/simulate/kinds.h"
#include "scenes/solids/kinds.h"
#include "scenes/world/kinds.h"

const item_family *const scene_families[] = {
    &structure_family, &overlay_family, &collide_family, &simulate_family,
    &world_family,     &solids_family,  &cube_family,    NULL,
};
