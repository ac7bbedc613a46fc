#!/usr/bin/env bash
# Renders every bundled effect as a clip, and writes a page that shows them.
#
#     scripts/gallery.sh MOTE FOLDER
set -euo pipefail
if (($# != 2)); then
    echo "usage: scripts/gallery.sh MOTE FOLDER" >&2
    exit 2
fi
mote=$1
folder=$2
mkdir -p "$folder"

escape() {
    sed 's/&/\&amp;/g; s/</\&lt;/g'
}

effects=$("$mote" list)
figures=
while read -r name description; do
    echo "Rendering $name" >&2
    # Lossless clips are large, so each is three seconds round the moment that its preview chooses.
    start=$("$mote" new "$name" | awk '$1 == "time:" { start = int($2 - 1) } END { print (start > 0 ? start : 0) }')
    "$mote" render "$name" --size 432x243 --fps 20 --time "$start" --duration 3 -o "$folder/$name.webp"
    figures+="<figure>
  <img src=\"$name.webp\" width=\"432\" height=\"243\" loading=\"lazy\" alt=\"$name\">
  <figcaption><b>$name</b> $(escape <<<"$description")</figcaption>
  <details><summary>The file</summary><pre>$("$mote" new "$name" | escape)</pre></details>
</figure>
"
done <<<"$effects"

cat >"$folder/index.html" <<END
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mote gallery</title>
<style>
  body { margin: 2rem auto; padding: 0 1rem; max-width: 84rem; background: #0c0e14; color: #aab2c5; font: 16px/1.5 system-ui, sans-serif; }
  main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); gap: 1.5rem; }
  h1, b, code { color: #fff; }
  figure { margin: 0; }
  img { width: 100%; height: auto; border-radius: 6px; }
  summary { cursor: pointer; color: #7fa8ff; }
  pre { max-height: 30rem; overflow: auto; font-size: 12px; }
</style>
<h1>Mote gallery</h1>
<p>Play one with <code>mote view NAME</code>, or start your own from it with <code>mote new NAME -o my.mote.json</code>.</p>
<main>
$figures</main>
</html>
END
