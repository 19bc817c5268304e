// The values in a VisualCube URL, respelled as the cube item reads them. Those functions that
// return a bool give false if any of the text was left out.
#pragma once
#include "base/buffer.h"

/// Turns such as y45x-34, as the list of `rotate` without its closing bracket. VisualCube's turns
/// are clockwise, and a scene's the other way.
bool visualcube_append_turns(buffer *out, const char *at);

/// The moves that VisualCube finds in a text. It drops each character that it does not know, and
/// then passes over counts and primes that belong to no move.
void visualcube_append_moves(buffer *out, const char *text);

/// A letter, a name, or three or six hex digits.
bool visualcube_append_color(buffer *out, const char *word, size_t size);

/// Six letters, or six colours with commas.
bool visualcube_append_scheme(buffer *out, const char *at);

/// The item reads the same arrows, but for their colours and their default length.
bool visualcube_append_arrows(buffer *out, const char *at, int layers);
