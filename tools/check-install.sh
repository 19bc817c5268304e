#!/bin/sh
# Installs the last commit from the source archive, from a clone and from the Debian package. Each
# install must render a starter scene and link users' programs, away from the checkout.
set -eu
source=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The list may only grow: a name that leaves it breaks users' programs.
check_symbols() {
    LC_ALL=C sort | diff "$source/tests/exported-symbols.txt" - || {
        echo "The library does not export the names in tests/exported-symbols.txt."
        exit 1
    }
}

# try ROOT LIBDIR: ROOT is where /usr of the install lies.
try() (
    root=$1 libdir=$1$2
    cd "$(mktemp -dp "$work")"
    export PATH="$root/usr/bin:$PATH" LD_LIBRARY_PATH="$libdir"
    export PKG_CONFIG_LIBDIR="$libdir/pkgconfig" PKG_CONFIG_SYSROOT_DIR="$root"

    tempera new classic-cube
    tempera render classic-cube.yaml --frames 3 -o program.png
    cc "$source/examples/scene_frame.c" $(pkg-config --cflags --libs tempera) -o shared
    ./shared classic-cube.yaml 3 library.png
    cmp program.png library.png
    cc "$source/examples/draw.c" $(pkg-config --cflags --static --libs tempera |
        sed 's/-ltempera/-l:libtempera.a/') -o static
    ./static drawing.png
    test -s drawing.png
    cc "$source/examples/sweep.c" $(pkg-config --cflags --libs tempera-collision) -o sweep
    ./sweep >/dev/null
    cc "$source/examples/drawing_test.c" $(pkg-config --cflags --libs tempera) -lcriterion -o drawing_test
    UPDATE=1 ./drawing_test --quiet
    ./drawing_test --quiet

    for header in "$root"/usr/include/tempera/*.h; do
        cc -std=c99 -pedantic-errors -fsyntax-only $(pkg-config --cflags tempera) -include "$header" -xc /dev/null
        c++ -pedantic-errors -fsyntax-only $(pkg-config --cflags tempera) -include "$header" -xc++ /dev/null
    done
    readelf -d shared | grep -q 'libtempera\.so\.0'
    nm -Dj --defined-only "$libdir/libtempera.so" | check_symbols
    nm -gj --defined-only "$libdir/libtempera.a" | check_symbols
    ls "$root"/usr/share/man/man1/tempera.1* >/dev/null
    bash -n "$root/usr/share/bash-completion/completions/tempera"
)

make -s dist BUILD="$work"
tar -xzf "$work"/tempera-*.tar.gz -C "$work"
make -s -C "$work"/tempera-*/ install PREFIX=/usr DESTDIR="$work/from-archive"
try "$work/from-archive" /usr/lib
make -s -C "$work"/tempera-*/ uninstall PREFIX=/usr DESTDIR="$work/from-archive"
if find "$work/from-archive" ! -type d | grep .; then
    echo "make uninstall left the files above"
    exit 1
fi

git clone -q "file://$source" "$work/clone"
make -s -C "$work/clone" install PREFIX=/usr DESTDIR="$work/from-clone"
try "$work/from-clone" /usr/lib

# dpkg installs under a root of its own, judging the dependencies by this system's packages.
make -s -C "$work/clone" deb
mkdir -p "$work/from-package/var/lib/dpkg"
cp /var/lib/dpkg/status "$work/from-package/var/lib/dpkg/"
PATH="$PATH:/usr/sbin:/sbin" dpkg --root="$work/from-package" --log=/dev/null --force-not-root --no-triggers \
    --install "$work"/clone/build/tempera_*.deb >"$work/dpkg.log" 2>&1 || {
    tail "$work/dpkg.log"
    exit 1
}
try "$work/from-package" "/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)"
echo "The archive, the clone and the package each install and render."
