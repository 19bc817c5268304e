#!/bin/sh
# check-examples.sh BUILD: builds the C examples there, and runs each in an empty folder.
set -eu
make -s BUILD="$1" examples
programs=$(realpath "$1")/examples gallery=$PWD/scenes/gallery
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for program in "$programs"/*; do
    case ${program##*/} in
    draw) "$program" drawing.png ;;
    paths) "$program" "$gallery/sunset.png" ;;
    turntable) "$program" "$gallery/rocket.ply" turntable.gif ;;
    scene_frame) "$program" "$gallery/showcase.yaml" 7 frame.png ;;
    *) "$program" ;;
    esac >/dev/null
done
echo "The examples run."
