#!/usr/bin/env bash
# Tries `mote import` from outside. Usage: command.sh MOTE
set -euxo pipefail
mote=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fails_saying() {
    local words=$1 status=0
    shift
    "$mote" "$@" 2>message || status=$?
    [[ $status == 1 ]]
    grep -F "$words" message
}

"$mote" render snow -o dot.png --size 8x8
echo "x = {ash: {particleDeathAge: 1, sizeBase: 2, particleTexture: load('dot.png')}, '../up': {particleDeathAge: 2}}" >a.js

# It makes the folders, and writes nothing outside them.
[[ $("$mote" import a.js -o deep/out) == $'deep/out/ash.mote.json\ndeep/out/up.mote.json' ]]
[[ $(find deep -type f | sort | xargs) == "deep/out/ash.mote.json deep/out/ash.mote.png deep/out/up.mote.json" ]]

# The foreign file plays as its import does.
"$mote" render deep/out/ash.mote.json -o imported.png --size 32x32
"$mote" render 'a.js#ash' -o direct.png --size 32x32
cmp imported.png direct.png
fails_saying "ash, up" dump a.js

# If any file is in the way, none is written.
mkdir taken
echo precious >taken/up.mote.json
fails_saying "up.mote.json already exists" import a.js -o taken
[[ $(ls -A taken) == up.mote.json && $(<taken/up.mote.json) == precious ]]
[[ $("$mote" import 'a.js#ash' -o taken) == taken/ash.mote.json ]]

# A link does not bring in an image from outside.
mkdir linked
cp a.js linked
ln -s ../dot.png linked/dot.png
(cd linked && "$mote" import a.js -o out)
[[ -e linked/out/ash.mote.json && ! -e linked/out/ash.mote.png ]]

fails_saying "cannot make the folder a.js" import a.js -o a.js/out
fails_saying "none of the formats" import dot.png -o unmade
[[ ! -e unmade ]]
