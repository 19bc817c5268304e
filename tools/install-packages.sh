#!/bin/sh
# Installs the Debian packages that the named make goals need ("ci" for all of them).
set -eu

to_build="gcc libc6-dev make pkg-config libpng-dev libstb-dev libdeflate-dev libyaml-dev
    libjansson-dev libcsv-dev libfreetype-dev libgif-dev libutf8proc-dev
    libharfbuzz-dev libfribidi-dev libfontconfig-dev libjpeg-dev liblcms2-dev libzip-dev libexpat1-dev
    fonts-dejavu-core fonts-dejavu-extra fonts-lmodern"
to_test="libcriterion-dev zlib1g-dev ffmpeg librsvg2-bin chromium python3-jsonschema python3-yaml
    fonts-inter-variable fonts-noto-color-emoji fonts-urw-base35 fonts-wqy-microhei
    poppler-utils qpdf"
to_bench="libcairo2-dev libchipmunk-dev libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri libisal-dev ffmpeg"
to_lint="clang-format clang-tidy libcriterion-dev $to_bench"
to_port="clang lld qemu-user-static"
to_fuzz="clang libclang-rt-dev zlib1g-dev"
to_document="ffmpeg parallel libcriterion-dev"
to_package="dpkg-dev git g++"
to_check_python="python3-numpy python3-pip python3-pytest python3-venv flake8 mypy shellcheck yamllint"

wanted=$to_build
for goal; do
    case $goal in
    test | sanitize) wanted="$wanted $to_test" ;;
    coverage) wanted="$wanted $to_test gcovr" ;;
    bench) wanted="$wanted $to_bench" ;;
    lint | format) wanted="$wanted $to_lint" ;;
    portability) wanted="$wanted $to_port" ;;
    fuzz) wanted="$wanted $to_fuzz" ;;
    docs) wanted="$wanted $to_document" ;;
    dist | deb) wanted="$wanted $to_package" ;;
    ci) wanted="$wanted $to_test $to_lint $to_port $to_fuzz $to_document $to_package $to_check_python ccache" ;;
    esac
done

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Install its versions of these Debian packages, then run make"
    echo "without 'deps' (with FONT_FOLDER=... and LATIN_MODERN_FOLDER=... if the fonts are elsewhere):"
    printf '    %s\n' $wanted | sort -u
    exit 1
fi >&2

missing=
for package in $wanted; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get update
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
