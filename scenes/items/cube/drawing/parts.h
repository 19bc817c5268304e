// The parts of a figure, each drawn by a file of its own.
#pragma once
#include "scenes/items/cube/drawing/drawing.h"

// The solid and see-through views.

#define CUBE_HINT_DISTANCE 1.1 ///< In edges, from the face.

/// Adds the body with its stickers, labels and hints.
tempera_status cube_draw_solid(const cube_drawing *drawing);

/// The length of the cube's edge with its pieces parted, in edges.
double cube_exploded_edge(const cube_look *look);

/// Adds only bounding points to the draw list.
tempera_status cube_bound_solid(const cube_drawing *drawing);

// The plan and the net.

/// Half the width and height of a flat view, in edges.
vec2 cube_flat_reach(const cube_figure *figure);

/// Where a point of a face lies in a flat view, in pieces from its centre. The plan has only the
/// top row of each side, and puts all that is lower there too.
vec2 cube_flat_point(const cube_figure *figure, cube_face face, vec2 on_face);

tempera_status cube_draw_flat(const cube_drawing *drawing, const cube_board *board);

// Arrows, which lie over the cube in any view. Those wholly on hidden faces are faint.

/// The figure's arrows between stickers.
tempera_status cube_draw_arrows(const cube_drawing *drawing, const cube_board *board);

/// Arrows along the layers that a move turns, with a head for each quarter.
tempera_status cube_draw_turn(const cube_drawing *drawing, const cube_board *board,
                              const cube_move *move);

// The text beside a cube. Each piece shrinks to fit a box on the board.

enum {
    CUBE_CAPTION_LINES = 12 ///< The most typed lines that a caption shows at once.
};

/// One line, in bold, at `scale` times the size that suits the box's height.
tempera_status cube_draw_heading(const cube_drawing *drawing, const cube_board *board,
                                 const char *text, box2 box, double scale);

/// The largest such `scale` at which the text fits a box of that shape.
tempera_status cube_heading_fit(const char *text, box2 box, double *out);

/// The algorithm as typed, on as many rows as suit it, with the current move highlighted.
tempera_status cube_draw_caption(const cube_drawing *drawing, const cube_board *board, box2 box);
