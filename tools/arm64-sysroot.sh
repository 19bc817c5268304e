#!/bin/sh
# arm64-sysroot.sh FOLDER: unpacks Debian's arm64 libraries there, changing nothing in the system.
set -eu
mkdir -p "$1"
sysroot=$(realpath "$1")
packages="libc6-dev libgcc-$(gcc -dumpversion)-dev linux-libc-dev libpng-dev zlib1g-dev libdeflate-dev
    libyaml-dev libjansson-dev libcsv-dev libfreetype-dev libbrotli-dev libgif-dev libstb-dev libutf8proc-dev"
[ "$(cat "$sysroot/complete" 2>/dev/null)" != "$packages" ] || exit 0

state=$sysroot/apt
mkdir -p "$state/lists/partial" "$state/cache/archives/partial" "$state/packages"
private_apt() {
    apt-get -qq -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state/cache" \
        -o APT::Architectures="$(dpkg --print-architecture),arm64" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

private_apt update
cd "$state/packages"
private_apt download $(printf '%s:arm64 ' $packages)
for package in *.deb; do
    dpkg -x "$package" "$sysroot"
done
rm -rf "$state"
echo "$packages" >"$sysroot/complete"
