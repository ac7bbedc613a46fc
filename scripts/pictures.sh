#!/usr/bin/env bash
# Remakes the pictures of the bundled effects, the tutorial, the recipes and the built-in textures under docs/images.
# Mote draws them, and ffmpeg compresses them, since Mote's own WebP is lossless and so too large to commit.
#
#     scripts/pictures.sh MOTE [gallery | hero | tutorial | recipes | textures]
set -euo pipefail
mote=$(realpath "${1:?usage: scripts/pictures.sh MOTE [PART]}")
root=$(cd "$(dirname "$0")/.." && pwd)
images=$root/docs/images
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$images/gallery" "$images/tutorial" "$images/recipes"

fps=20

# compress OUT QUALITY FFMPEG-INPUT...
# Each frame is compressed alone: libwebp_anim keeps blocks that barely change, which leaves ghosts in smoke.
compress() {
    ffmpeg -v error -nostdin -y "${@:3}" -c:v libwebp -pix_fmt yuv420p -quality "$2" -loop 0 "$1"
}

# frames NAME SIZE OPTION... leaves $work/NAME-SIZE-000.png and so on.
frames() {
    "$mote" render "$1" --size "$2" --fps $fps "${@:3}" -o "$work/$1-$2-%03d.png"
}

# The stretch of each effect that shows it best. Those full of fine detail compress badly, so they are short.
stretch() {
    case $1 in
    explosion) echo --time 0.1 --duration 3 ;;
    hit | slash) echo --time 0 --duration 1 ;;
    muzzle-flash) echo --time 0.5 --duration 1 ;;
    maelstrom) echo --time 4.5 --duration 1 ;;
    dissolve) echo --time 0 --duration 3.6 ;;
    shield) echo --time 1.45 --duration 1.45 ;;
    beam | lightning | waterfall) echo --time 1 --duration 1.2 ;;
    missile) echo --time 0.5 --duration 2.9 ;;
    logo) echo --time 1.2 --duration 3.6 ;;
    fireworks) echo --time 4 --duration 3 ;;
    blizzard | downpour | rain-streaks) echo --time 2 --duration 1 ;;
    galaxy | halo | leaves | portal | sparks | snow-tumbling) echo --time 2 --duration 1.6 ;;
    clouds | fireflies | haze) echo --time 10 --duration 3 ;;
    *) echo --time 3 --duration 2 ;;
    esac
}

gallery() {
    local name options size
    for name in $("$mote" list | cut -d' ' -f1); do
        read -ra options < <(stretch "$name")
        # Points shrink with the picture, so the sparse effects show the middle of a larger one.
        size=320x180
        [[ $name =~ ^(rain|snow|fireflies)$ ]] && size=768x432
        frames "$name" $size "${options[@]}"
        compress "$images/gallery/$name.webp" 65 -framerate $fps -i "$work/$name-$size-%03d.png" -vf crop=320:180
    done
}

hero() {
    local part name size start inputs=()
    for part in 'campfire 240x360 1' 'explosion 400x360 0.3' 'lightning 320x180 0.42' 'shield 320x180 1.7'; do
        read -r name size start <<<"$part"
        frames "$name" "$size" --time "$start" --duration 2.85
        inputs+=(-framerate "$fps" -i "$work/$name-$size-%03d.png")
    done
    compress "$images/hero.webp" 78 "${inputs[@]}" -filter_complex '[2][3]vstack[right]; [0][1][right]hstack=3'
}

tutorial() {
    local step
    "$root/scripts/tutorial-steps.sh" "$work"
    for step in "$work"/step*.mote.json; do
        "$mote" render "$step" --size 480x360 -o "$work/step.png"
        compress "$images/tutorial/$(basename "$step" .mote.json).webp" 90 -i "$work/step.png"
    done
}

# A street of houses, and a roof on posts before them. Each line is a box: its least corner, and its greatest.
town() {
    awk '{
        for (i = 0; i < 8; i++) print "v", $(1 + 3 * (i % 2)), $(2 + 3 * (int(i / 2) % 2)), $(3 + 3 * int(i / 4))
        print "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5"
    }' <<END
-40 -1 -40 40 0 40
-12 0 -12 -5 7 -6
-4 0 -13 2 5 -7
3 0 -12 11 9 -6
-5 2.4 -5 0 2.55 5
-0.25 0 -4.9 -0.1 2.4 -4.75
-0.25 0 0 -0.1 2.4 0.15
-5.2 0 -5 -5 2.4 5
END
}

recipes() {
    local effect
    "$root/scripts/recipe-effects.sh" "$work/recipes"
    for effect in "$work"/recipes/*.mote.json; do
        "$mote" render "$effect" --size 480x270 -o "$work/recipe.png"
        compress "$images/recipes/$(basename "$effect" .mote.json).webp" 90 -i "$work/recipe.png"
    done
    town >"$work/town.obj"
    (cd "$work" && "$mote" render downpour --size 640x360 --param intensity=1 --set 'preview.scene="town.obj"' \
        --set 'preview.camera={position: [-1.5, 1.5, 6], target: [0, 1.4, 0], fov: 55}' \
        --set 'preview.light={ambient: "#586070", sun: {direction: [1, 0.3, 0.6], color: "#888070"}}' -o recipe.png)
    compress "$images/recipes/weather.webp" 85 -i "$work/recipe.png"
    "$mote" render explosion --sheet 8x4 --size 80x80 --duration 2.5 --solo fireball --fit -o "$work/boom.png"
    compress "$images/recipes/flipbook.webp" 85 -i "$work/boom.png"
}

# One particle for each, seven to a row.
textures() {
    local name size emitters='' index=0
    for name in square disc soft ring spark star smoke raindrop snowflake snowflake2 snowflake3 trail beam leaf \
        flames puffs wordmark mist streaks billow noise cells billow_normal billow_positive billow_negative; do
        size=0.9
        [[ $name == wordmark ]] && size='[0.96, 0.24]'
        emitters+="{ emit: { bursts: [{ time: 0, count: 1 }] }, draw: { texture: 'builtin:$name' }, init: [
            { type: 'position', zone: { type: 'point', center: [$((index % 7)), $((-index / 7)), 0] } },
            { type: 'size', value: $size }] },"
        index=$((index + 1))
    done
    echo "{ mote: 1, emitters: [$emitters], preview: { background: '#182038',
        camera: { position: [3, -1.5, 5], target: [3, -1.5, 0], height: 4 } } }" >"$work/textures.mote.json"
    "$mote" render "$work/textures.mote.json" --size 868x496 -o "$work/textures.png"
    compress "$images/textures.webp" 90 -i "$work/textures.png"
}

for part in ${2:-gallery hero tutorial recipes textures}; do "$part"; done
