// The parts of loading a figure.
#pragma once
#include "scenes/cube/figure/figure.h"
#include "scenes/cube/figure/keys.h"

typedef struct {
    item_context *context;
    cube_figure *figure;
} cube_loader;

/// Counts work on so many stickers against the limit for all of a scene's cubes.
tempera_status cube_loader_spend(const cube_loader *loader, size_t stickers);

/// Reads a colour's name or its #digits.
tempera_status cube_read_color(cube_reader *reader, tempera_color *out);

tempera_status cube_load_scheme(cube_loader *loader);

/// The facelets, and their masks, highlights, paint and labels.
tempera_status cube_load_markings(cube_loader *loader);

/// Needs the algorithms.
tempera_status cube_load_arrows(cube_loader *loader);
