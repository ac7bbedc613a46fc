#!/usr/bin/env bash
# Uses Mote as someone else would, in a folder outside the checkout.
#
#     check.sh static|shared|fetch|plain|package BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$root/tests/install/host" "$work"
cd "$work"

expect() {
    [[ $1 == "$2" ]] && return
    echo "found '$1', where there should be '$2'" >&2
    exit 1
}

# build_host CMAKE_OPTION...
build_host() {
    cmake -S host -B host/build "$@"
    cmake --build host/build
    expect "$(host/build/core)" "50 drawn"
}

# The prefix is moved after installing, so that a path which was written into any file breaks.
install_from() {
    cmake --install "$1" --prefix "$work/staged"
    mv staged prefix
    libraries=$(dirname "$(find "$work/prefix" -name pkgconfig)")
}

link_both_ways() {
    build_host -DCMAKE_PREFIX_PATH="$work/prefix"
    host/build/parts

    local flags
    export PKG_CONFIG_PATH=$libraries/pkgconfig
    read -ra flags <<<"$(pkg-config --cflags --libs mote)"
    cc host/core.c -o core "${flags[@]}"
    expect "$(LD_LIBRARY_PATH=$libraries ./core)" "50 drawn"
    cc "$root/tests/compatibility/game.c" -o game "${flags[@]}"
    LD_LIBRARY_PATH=$libraries ./game
    read -ra flags <<<"$(pkg-config --cflags --libs mote-{raster,gl,media,import})"
    cc host/parts.c -o parts "${flags[@]}"
    LD_LIBRARY_PATH=$libraries ./parts
}

renders_from_anywhere() {
    (cd "$(mktemp -d -p "$work")" && "$1/bin/mote" render snow --size 64x36 -o snow.png &&
        expect "$(file --brief snow.png | cut -d , -f 1-2)" "PNG image data, 64 x 36")
    grep -q '^\.TH' "$1/share/man/man1/mote.1"
}

check_static() {
    install_from "$build"
    link_both_ways
    renders_from_anywhere "$work/prefix"
    expect "$(nm --extern-only --defined-only --just-symbols "$libraries"/*.a | grep -vE '^(mote_|$)|:$')" ""

    # Each header stands alone, in the oldest C and C++ that are promised.
    for header in prefix/include/mote/*.h; do
        cc -std=c99 -Wall -Wextra -pedantic -Werror -fsyntax-only -x c "$header"
        c++ -std=c++11 -Wall -Wextra -pedantic -Werror -fsyntax-only -x c++ "$header"
    done
}

check_shared() {
    cmake -S "$root" -B shared -DBUILD_SHARED_LIBS=ON -DMOTE_EXAMPLES=OFF -DCMAKE_BUILD_TYPE=None
    cmake --build shared
    install_from shared
    rm -r shared
    link_both_ways
    renders_from_anywhere "$work/prefix"

    nm --dynamic --defined-only --just-symbols "$libraries"/*.so | grep -vE '^$|:$' | LC_ALL=C sort >exported
    echo "Exported symbols, against those that the headers declare:"
    diff exported <("$root/scripts/symbols.sh" prefix/include/mote)
}

# The host has no package and no build type, and is compiled and linked with -ffast-math.
check_fetch() {
    mkdir repository nothing
    cp -R "$root"/{CMakeLists.txt,LICENSE,cmake,include,src} repository
    git -C repository init --quiet --initial-branch main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet -m Mote
    build_host -DMOTE_REPOSITORY="file://$work/repository" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
        -DCMAKE_C_FLAGS=-ffast-math -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DGOLDEN="$root/tests/golden/golden.c" \
        -DCMAKE_FIND_ROOT_PATH="$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY
    expect "$(grep -c '^CMAKE_BUILD_TYPE:STRING=$' host/build/CMakeCache.txt)" 1
    expect "$(grep '"command".*/mote-src/src/' host/build/compile_commands.json | grep -c -v ' -O3 ')" 0
    expect "$(grep '"command".*/core[.]c"' host/build/compile_commands.json | grep -c ' -O')" 0
    diff <(host/build/golden --print "$root"/effects/*.mote.json | sort) <(sort "$root/tests/golden/hashes.txt")
}

# A plain configuration leaves the tests out when their packages are missing, unless they were asked for.
check_plain() {
    mkdir nothing
    export PKG_CONFIG_LIBDIR=$work/nothing PKG_CONFIG_PATH=
    cmake -S "$root" -B plain -DMOTE_{COMMAND,EXAMPLES,MEDIA,IMPORT}=OFF | grep 'The tests are left out'
    if cmake -S "$root" -B plain -DMOTE_TESTS=ON 2>/dev/null; then exit 1; fi
}

check_package() {
    cpack --config "$build/CPackConfig.cmake" -B packages
    mkdir tarball
    tar -xf packages/*.tar.gz -C tarball --strip-components 1
    renders_from_anywhere "$work/tarball"
    dpkg-deb --extract packages/*.deb deb
    renders_from_anywhere "$work/deb/usr"
    [[ $(dpkg-deb --field packages/*.deb Depends) == *libpng* ]]
}

"check_$1"
