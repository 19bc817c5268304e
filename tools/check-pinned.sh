#!/bin/sh
# check-pinned.sh [--update] [RUNNER] PROGRAM: some frames of each gallery scene must have the pixels
# whose hashes are pinned. After a deliberate change to the pictures, --update pins them anew.
# SCENES may name just some of the files.
set -eu
update=
[ "$1" != --update ] || { update=$1 && shift; }
exec "$@" check ${SCENES:-scenes/gallery/*.yaml} --against tests/pinned-pixels.txt --every 47 --scale 0.5 --quiet $update
