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

# Nor does the working folder, or "..", until a root allows it.
mkdir -p stranger/fx
sed 's|dot.png|../../dot.png|' a.js >stranger/fx/up.js
cp a.js stranger/fx/here.js
for name in up here; do
    "$mote" import "stranger/fx/$name.js" -o "refused-$name" 2>message
    grep -F -- --asset-root message
    "$mote" import "stranger/fx/$name.js" -o "allowed-$name" --asset-root .
    [[ ! -e refused-$name/ash.mote.png && -e allowed-$name/ash.mote.png ]]
done

# No output replaces the foreign file or its texture, or writes through a link.
mkdir own
cp dot.png own/ash.mote.png
sed 's|dot.png|ash.mote.png|' a.js >own/a.js
cp a.js own/up.mote.json
fails_saying "ash.mote.png already exists" import 'own/a.js#ash' -o own
fails_saying "up.mote.json already exists" import 'own/up.mote.json#up' -o own
fails_saying ash.mote.png render 'own/a.js#ash' -o own/ash.mote.png --size 8x8
cmp dot.png own/ash.mote.png
cmp a.js own/up.mote.json
rm own/ash.mote.png
fails_saying "ash.mote.png is part of the effect" render 'own/a.js#ash' -o ./own/ash.mote.png --size 8x8
ln -s ../elsewhere deep/up.mote.json
fails_saying "up.mote.json already exists" import a.js -o deep
[[ ! -e elsewhere ]]

fails_saying "cannot make the folder a.js" import a.js -o a.js/out
fails_saying "none of the formats" import dot.png -o unmade
[[ ! -e unmade ]]

# A stretched card lays its texture on its side, which is a mirror image of a quarter turn.
card() {
    echo "{mote: 1, emitters: [{emit: {bursts: [{count: 1}]}, init: [{type: 'angle', value: $2}],
           draw: {texture: 'builtin:trail', filter: 'nearest', shade: [{type: 'uv', $3}]}}],
           preview: {time: 0, camera: {position: [0, 0, 3], height: 1}}}" >card.mote.json
    "$mote" render card.mote.json -o "$1" --size 32x32
}
card swapped.png 0 'swap: true'
card turned.png -90 'scale: [1, -1], offset: [0, 1]'
cmp swapped.png turned.png
