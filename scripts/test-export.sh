#!/bin/bash
# Tests w3dr export: test-export.sh PATH_TO_W3DR
# Khronos's validator reads every file that it makes, and Blender draws some beside our own pictures.
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
need_packages imagemagick blender python3-numpy
command -v npm >/dev/null || need_packages npm
programs=$(dirname "$w3dr")
[[ -d $programs/node_modules/gltf-validator ]] ||
    npm install --prefix "$programs" --no-save --no-audit --no-fund --ignore-scripts \
        gltf-validator@2.0.0-dev.3.10 >&2

# gltf_holds FILE EXPRESSION: in jq's language.
gltf_holds() {
    dd if="$1" of=out iflag=skip_bytes,count_bytes skip=20 count=$(($(od -An -tu4 -j12 -N4 "$1"))) status=none
    json_holds "$2"
}
"$programs/make-puppet" mod

exits 0 export mod/Art/W3D/puppet.w3d -o made/plain.glb
prints "baked into one texture: 'PUPPET.LAYERS'"
gltf_holds made/plain.glb '(.meshes | length) == 9 and (.skins[0].joints | length) == 4 and .animations == null
    and ([.materials[].alphaMode // empty] == ["MASK", "BLEND"]) and (.images | length) == 4'
exits 0 export PUPPET --assets mod --all-animations --hide HAND -o made/all.glb
gltf_holds made/all.glb '([.animations[].name] | sort) == ["PUPPET.BOW", "PUPPET.WAVE"] and (.meshes | length) == 8'
exits 0 export PUPPET --assets mod --animation bow --animation PUPPET.WAVE -o made/two.glb
gltf_holds made/two.glb '[.animations[].name] == ["PUPPET.WAVE", "PUPPET.BOW"]'

# Nothing is lost unasked.
exits 0 export mod/Art/W3D/puppet.w3d -o made/plain.glb
echo edited >edited.glb
exits 1 export HAT --assets mod -o edited.glb
prints '--force replaces it'
[[ $(<edited.glb) == edited ]] || fail "it was replaced"
exits 0 export HAT --assets mod -o edited.glb --force
gltf_holds edited.glb '.nodes[0].name == "HAT"'
ln -s mod/Art/Textures/holes.tga hat.glb
exits 1 export mod --force -o '{name}.glb'
[[ ! -e puppet.glb && $(head -c 4 hat.glb | tr -d '\0') != glTF ]] || fail "it wrote over a texture"

exits 2 export HAT --assets mod
exits 2 export HAT --assets mod -o hat.obj
exits 2 export mod -o one.glb
exits 1 export "$(find game -name '*.map' -print -quit)" -o map.glb
prints 'a map cannot be exported'
! grep -q warning err || fail "the map was loaded before it was refused"
exits 1 export PUPPET --assets mod --limit unpacked_bytes=30000 -o large.glb
prints 'bytes to export'

# A bad file does not stop a batch, and a name stays text.
cp -r mod odd
head -c 100 mod/Art/W3D/hat.w3d >odd/Art/W3D/broken.w3d
LC_ALL=C sed 's/HAT/"\\\xff/' mod/Art/W3D/hat.w3d >odd/Art/W3D/-odd.w3d
exits 1 export odd -o 'made/odd/{name}.glb'
prints '3 exported, 1 failed, 2 with only'
holds_only made/odd '_odd.glb hat.glb puppet.glb'
gltf_holds made/odd/_odd.glb '.nodes[0].name == "\"\\?"'

exits 0 export game --all-animations --house-color '#2050ff' -o 'made/samples/{name}.glb'
corpus=${W3DR_SHARED:-$root/../shared}/corpus
if [[ -d $corpus ]]; then
    for game in bfme generals renegade ww3d-required; do
        ran="export $corpus/$game" # one of its files is cut short
        "$w3dr" export "$corpus/$game" --all-animations -o "made/corpus/$game-{name}.glb" >out 2>err || true
        ! grep ' error: ' err | grep -vF '[truncated]' || fail "a model is not exported"
    done
    (($(find made/corpus -type f | wc -l) >= 80)) || fail "too few of the corpus's models are exported"
else
    echo "skipped the games' own models, since there is no $corpus"
fi

eye=9,-46,14 target=0,0,1 fov=40 side=256 cases=() views=()
# draw NAME SECONDS|rest OBJECT OPTION...: both draw the object of a scene file, which is exported at 0 ms.
draw() {
    jq -n "{assets: [\"mod\"], ambient: [1, 1, 1], objects: [$3 + {house_color: [0.1, 0.4, 0.9]}],
        camera: {eye: [$eye], target: [$target], hfov_deg: $fov}}" >"$1.json"
    exits 0 export "$1.json" -o "made/$1.glb"
    exits 0 render "$1.json" --size ${side}x$side --no-background --shadows off -o "$1-ours.png" "${@:4}"
    cases+=("$1")
    views+=("made/$1.glb" "$2" "$eye" "$target" "$PWD/$1-blender.png")
}
draw rest rest '{model: "PUPPET"}'
draw early 0.2 '{model: "PUPPET", animation: "WAVE"}' --frame 2
draw late 0.65 '{model: "PUPPET", animation: "WAVE", interpolate: true}' --frame 6.5
draw unit rest '{template: "Puppeteer", position: [1, 2, 3], yaw_deg: 25}'

# Blender takes the first Python on the PATH for its own.
ran="export, in Blender"
PATH=/usr/bin:$PATH blender -b --python-exit-code 1 -P "$root/scripts/blender_draw.py" -- \
    $side $fov "${views[@]}" >out 2>err || fail "it cannot draw the files"
: >out
[[ -z ${W3DR_PICTURES:-} ]] || cp ./*-ours.png ./*-blender.png "$W3DR_PICTURES"

# differing A B OPERATION...: how many pixels are more than 6% apart. Two renderers smooth an edge in
# their own ways, so lines up to two pixels wide do not count.
differing() {
    convert "$1" "$2" "${@:3}" -compose difference -composite -separate -evaluate-sequence max \
        -threshold 6% -morphology erode square:1 -format '%[fx:round(mean*w*h)]' info:
}
for name in "${cases[@]}"; do
    picture_holds "$name-ours.png" 'mean.a > 0.05'
    shape=$(differing "$name-ours.png" "$name-blender.png" -alpha extract)
    color=$(differing "$name-ours.png" "$name-blender.png" -background gray -alpha remove -alpha off)
    echo "$name: $shape pixels differ in cover, and $color in colour"
    ((shape <= 5 && color <= 20)) || fail "$name looks otherwise"
done
(($(differing rest-ours.png late-blender.png -alpha extract) > 500)) || fail "the comparison is blind"

ran="export, in the validator"
mapfile -t files < <(find made -name '*.glb')
NODE_PATH=$programs/node_modules node -e 'for (const file of process.argv.slice(1))
    require("gltf-validator").validateBytes(require("fs").readFileSync(file), {uri: file})
        .then(report => console.log(JSON.stringify(report)))' "${files[@]}" >reports
jq -s '[.[] | {uri} + (.issues.messages[] | select(.severity == 0))]' reports >out
json_holds 'length == 0'
(($(wc -l <reports) == ${#files[@]})) || fail "some files were not read"
echo "ok: ${#files[@]} files are valid"
