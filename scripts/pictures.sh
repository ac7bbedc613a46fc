#!/usr/bin/env bash
# Remakes the pictures of the bundled effects, the tutorial and the built-in textures under docs/images.
# Mote draws them, and ffmpeg compresses them, since Mote's own WebP is lossless and so too large to commit.
#
#     scripts/pictures.sh MOTE
set -euo pipefail
mote=${1:?usage: scripts/pictures.sh MOTE}
root=$(cd "$(dirname "$0")/.." && pwd)
images=$root/docs/images
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$images/gallery" "$images/tutorial"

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

gallery
hero
tutorial
textures
