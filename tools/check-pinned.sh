#!/bin/sh
# check-pinned.sh [--update] [RUNNER] PROGRAM: the stored scenes, and some frames of each gallery
# scene, must have the pixels whose hashes are pinned. After a deliberate change, and a look at the
# frames, --update pins them anew. SCENES may name just some of the gallery's files, and EVERY
# be a multiple of 47, for fewer of the frames.
set -eu
update=
[ "$1" != --update ] || { update=$1 && shift; }
"$@" check ${SCENES:-scenes/gallery/*.yaml} --against tests/pinned-pixels.txt --every ${EVERY:-47} --scale 0.5 --quiet $update
"$@" check tests/version1/*.yaml tests/version1/*/*.yaml --against tests/pinned-stored.txt --quiet $update
