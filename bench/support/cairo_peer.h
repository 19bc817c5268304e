// Cairo drawing one of our frames, already projected and sorted.
#pragma once
#include "renderer/order/paint_list.h"

/// The CPU seconds that it takes to paint the list and write it as a PNG file.
double cairo_peer_seconds(const paint_list *list, const char *path);
