#!/bin/sh
# check-threads.sh FOLDER: builds the program there under ThreadSanitizer, in which Criterion cannot
# start, and runs everything that it does on several threads.
set -eu
make -s BUILD="$1" WERROR= CFLAGS='-O1 -g1 -fsanitize=thread'
program=$(realpath "$1")/tempera gallery=$PWD/scenes/gallery
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export TSAN_OPTIONS='halt_on_error=1 exitcode=66'

# expect STATUS ARGUMENTS...
expect() {
    wanted=$1 status=0
    shift
    "$program" "$@" --jobs 4 >log 2>&1 || status=$?
    [ $status = "$wanted" ] && return
    cat log
    echo "status $status from: tempera $*"
    exit 1
}

for scene in "$gallery"/*.yaml; do
    expect 0 render "$scene" --scale 0.2 --every 20 -o frames -o 'svg/%d.svg'
done

scene=$gallery/showcase.yaml
expect 0 render "$scene" --scale 0.1 --frames 0-15 -o 'jpeg/%d.jpg' -o all.gif -o all.apng -o all.html \
    -o all.pdf -o all.mp4 -o - --contact-sheet contact.png --sprite-sheet sprites.png
expect 0 render "$scene" --scale 0.2 --every 20 --resume -o frames
expect 0 render "$scene" --frames 9 -o large.png
expect 0 render "$scene" --frames 9 -o large.bmp
echo '{size: [1100, 1000], world: [torus: {sides: 300}]}' >dense.yaml
expect 0 render dense.yaml -o dense.png
expect 0 cube --batch "$gallery/pll.csv" -o figures
expect 0 cube --batch "$gallery/pll.csv" --columns 2 -o figures.pdf
expect 0 render "$scene" --scale 0.1 --frames 0-15 -o finished
expect 0 encode finished --fps 30 -o joined.gif

for against in golden hashes.txt; do
    expect 0 check "$scene" --scale 0.1 --every 20 --against $against --update
    expect 1 check "$scene" --scale 0.1 --every 10 --against $against --report report
done
expect 1 check frames --against golden --report report

echo '{frames: 40, size: [9, 9], overlay: [circle: {radius: 5.5 - frame}]}' >failing.yaml
expect 2 render failing.yaml -o failing.gif
echo "The program is clean under ThreadSanitizer."
