#!/usr/bin/env bash
# Installs the Debian packages that some jobs need and this machine lacks. Without apt, it names them.
#
#     scripts/packages.sh JOB...
set -euo pipefail

# Whatever provides these commands will do, so a Node or a CMake from elsewhere is left alone.
unless_found() {
    command -v "$1" >/dev/null || echo "$2"
}

packages_for() {
    case $1 in
    core)
        unless_found cc gcc
        unless_found cmake cmake
        echo libc6-dev
        ;;
    command)
        packages_for core
        unless_found pkg-config pkg-config
        echo zlib1g-dev libpng-dev libjpeg-dev libtiff-dev libwebp-dev libexpat1-dev libyaml-dev libsdl2-dev libegl-dev libgl-dev
        echo libfreetype-dev libfontconfig-dev libopenexr-dev
        echo libexif-dev libstb-dev libavcodec-dev libassimp-dev libplist-dev
        ;;
    package) packages_for command && echo dpkg-dev file ;;
    bench) packages_for command && echo g++ libopenscenegraph-dev libegl-mesa0 libgl1-mesa-dri ;;
    test)
        packages_for package
        unless_found git git
        echo g++ clang clang-tools llvm libcmocka-dev libopengl-dev libx11-dev libegl-mesa0 libgl1-mesa-dri ffmpeg parallel assimp-utils xvfb xauth xdotool
        echo glslang-dev glslang-tools spirv-tools spirv-cross mesa-vulkan-drivers
        ;;
    wasm)
        packages_for core
        unless_found node nodejs
        echo clang lld llvm binaryen wasi-libc libclang-rt-dev-wasm32
        ;;
    web) packages_for wasm && unless_found npm npm ;;
    browser)
        unless_found chromium chromium
        command -v firefox >/dev/null || unless_found firefox-esr firefox-esr
        echo xvfb libgl1 libegl1 libgl1-mesa-dri # Firefox has WebGL only on an X display
        ;;
    clang) packages_for test && echo libclang-rt-dev ;;
    lint) packages_for bench && packages_for clang && echo clang-format clang-tidy shellcheck ;;
    arm64) packages_for core && echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    windows) packages_for core && echo gcc-mingw-w64-x86-64-win32 wine wine64 ;;
    *)
        echo "packages.sh: there is no job named '$1'" >&2
        return 2
        ;;
    esac
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

install_missing() {
    local missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing with apt: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    "${as_root[@]}" apt-get update -qq || echo "Some package lists were not updated; going on with those here." >&2
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Debian 12 has no SDL 3. A build with tests also looks for it in this folder.
fetch_sdl3() {
    local folder
    folder=$(cd "$(dirname "$0")/.." && pwd)/build-sdl3
    if [[ -d $folder/include/SDL3 ]] || pkg-config --exists sdl3; then
        return 0
    elif command -v micromamba >/dev/null; then
        echo "Installing SDL 3 from conda-forge into $folder"
        micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge sdl3
    else
        echo "The SDL 3 renderer will not be tested. For that, install SDL 3 or micromamba."
    fi
}

wanted=$(for job in "$@"; do packages_for "$job" || exit; done | xargs -n 1 | sort -u | xargs)
if command -v apt-get >/dev/null; then
    read -ra packages <<<"$wanted"
    install_missing "${packages[@]}"
else
    echo "This needs what Debian calls: $wanted"
    echo "There is no apt here: if the build misses one of them, install it with your own package manager."
fi

if [[ " $* " =~ \ (test|lint)\  ]]; then fetch_sdl3; fi

if [[ " $* " =~ \ (web|wasm)\  ]] && (($(node -p 'parseInt(process.versions.node)') < 18)); then
    echo "Node $(node --version) is too old: put Node 18 or later first on PATH." >&2
    exit 1
fi
