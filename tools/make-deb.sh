#!/bin/sh
# make-deb.sh BUILD VERSION: packs an install into BUILD/tempera_VERSION_ARCHITECTURE.deb.
set -eu
build=$1 version=$2
work=$(realpath "$build")/deb
root=$work/debian/tempera
libdir=/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)

umask 022
rm -rf "$work"
make install BUILD="$build" DESTDIR="$root" PREFIX=/usr LIBDIR="$libdir"
strip --strip-unneeded "$root/usr/bin/tempera" "$root$libdir"/libtempera.so.*
strip --strip-debug "$root$libdir"/*.a
gzip -9n "$root/usr/share/man/man1/tempera.1"
cat LICENSE NOTICE >"$root/usr/share/doc/tempera/copyright"
rm "$root/usr/share/doc/tempera/LICENSE" "$root/usr/share/doc/tempera/NOTICE"

# The dependencies are read from the binaries. dpkg-shlibdeps wants a source package around it.
echo "Source: tempera" >"$work/debian/control"
mkdir "$root/DEBIAN"
depends=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/tempera" "$root$libdir"/libtempera.so.*)

echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
cat >"$root/DEBIAN/control" <<CONTROL
Package: tempera
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The Tempera project
Section: graphics
Priority: optional
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Suggests: ffmpeg
Description: headless software 3D renderer
 Turns a small scene file into PNG frames, animations or SVG, with exact depth
 order and the same pixels on every machine. Holds the program and the C library.
CONTROL
dpkg-deb --root-owner-group --build "$root" "$build"
