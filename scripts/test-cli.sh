#!/bin/bash
# Tests w3dr render and w3dr bench as a user runs them: test-cli.sh PATH_TO_W3DR
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
need_packages imagemagick ffmpeg

small=(--size 48x36 --look classic)
"$(dirname "$w3dr")/make-cube" cube.w3d 00ff00
mkdir red
"$(dirname "$w3dr")/make-cube" red/cube.w3d ff0000

shows_green() { picture_holds "$1" 'p{w/2,h/2}.g > p{w/2,h/2}.r + 0.2'; }

# Usage
exits 0 --version
grep -qE '^w3dr [0-9]+\.[0-9]+\.[0-9]+' out || fail "it prints no version"
exits 0 render --help
prints --house-color
exits 2
exits 2 paint cube.w3d
exits 2 render -o a.png
exits 2 render cube.w3d
exits 2 render cube.w3d -o a.jpg
exits 2 render cube.w3d -o a.png --lok classic
exits 2 render cube.w3d -o a.png --look shiny
prints enhanced
exits 2 render cube.w3d -o a.png --size
exits 2 render cube.w3d -o a.png --frames 3
prints '{frame}'
exits 2 render game -o a.png
prints '{name}'
exits 2 bench cube.w3d --frames 0

# Bad input names its cause, and writes nothing.
exits 1 render absent.w3d -o a.png
prints absent.w3d
exits 1 render NOBODY --assets game -o a.png
prints NOBODY
exits 1 render CUBE -o a.png
prints '--assets'
exits 1 render cube.w3d --assets nowhere -o a.png
prints nowhere
exits 1 render game/paint.tga -o a.png
exits 1 render cube.w3d --eye 1,1,1 --target 1,1,1 -o a.png
printf '{\n"size": [8, 8],\n}' >comma.json
exits 1 render comma.json -o a.png
prints comma.json:3
echo '{"objects": [{"model": "CUBE", "position": "here"}]}' >place.json
exits 1 render place.json -o a.png
prints 'objects[0].position'
[[ ! -e a.png ]] || fail "a picture was written"

# No driver, and then no loader. Neither stops what needs no GPU.
VK_ICD_FILENAMES=$work/none.json VK_DRIVER_FILES=$work/none.json exits 3 render cube.w3d -o a.png
prints '[no-device]'
mkdir loader
touch loader/libvulkan.so{,.1}
LD_LIBRARY_PATH=$work/loader exits 3 render cube.w3d -o a.png
prints '[no-device]'
LD_LIBRARY_PATH=$work/loader exits 0 bench cube.w3d --backend null --frames 1
exits 3 render cube.w3d --backend d3d11 -o a.png

# A model alone is framed and lit, in a folder that is made for it.
exits 0 render cube.w3d -o 'new földer/cube.png' --no-background --no-dazzles
[[ ! -s out ]] || fail "it prints to standard output"
shows_green 'new földer/cube.png'
picture_holds 'new földer/cube.png' 'w == 1024 && h == 768 && p{0,h/2}.a == 0 && p{w/2,h/4}.a == 1'

# Paths lead from a scene file, flags override it, and an unknown field only warns.
mkdir scenes
echo '{"load": ["../cube.w3d"], "objects": [{"model": "cube"}], "size": [99, 99],
       "background": [0, 0, 1], "colour": 1}' >scenes/scene.json
exits 0 render scenes/scene.json "${small[@]}" --no-dazzles -o scene.png
prints '[unknown-field]'
shows_green scene.png
picture_holds scene.png 'w == 48 && p{0,0}.b == 1'

echo '{"objects": [{"model": "cube.w3d"}, {"model": "red/cube.w3d"}]}' >twins.json
exits 0 render twins.json --backend null -o a.png
prints '[name-taken]'

# The first of several --assets wins, and --reference notices a change.
exits 0 render CUBE --assets . --assets red "${small[@]}" --no-dazzles -o old.png
shows_green old.png
exits 0 render cube.w3d "${small[@]}" --no-dazzles --reference old.png
exits 1 render CUBE --assets red --assets . "${small[@]}" --no-dazzles --reference old.png -o new.png
prints '[picture-changed]'
picture_holds new.diff.png 'p{w/2,h/2}.r == 1 && p{0,0}.r < 1'

# A batch goes on past a bad file, and keeps two models of one name apart.
mkdir mod
cp cube.w3d mod/a.w3d
head -c 100 cube.w3d >mod/b.w3d
cp red/cube.w3d mod/c.w3d
exits 1 render mod cube.w3d red/cube.w3d "${small[@]}" --no-dazzles -o 'batch/{name}.png'
prints b.w3d
prints '4 drawn, 1 failed'
LC_ALL=C holds_only batch 'a.png c.png cube-2.png cube.png'
cmp -s batch/a.png old.png || fail "a batch draws another picture than a process of its own"
cmp -s batch/c.png new.png || fail "one file's model shows in the next picture"

# It draws its own file, though the current folder has one of that name.
exits 0 render red "${small[@]}" --no-dazzles -o 'reds/{name}.png'
cmp -s reds/cube.png new.png || fail "it draws ./cube.w3d"

# Frames and films
exits 0 render cube.w3d "${small[@]}" --turntable --frames 3 -o 'turn/{frame}.png'
holds_only turn '0000.png 0001.png 0002.png'
! cmp -s turn/0000.png turn/0001.png || fail "the turntable stands still"
for film in films/cube.{gif,mp4,webp}; do
    exits 0 render cube.w3d --size 47x35 --look classic --turntable --frames 3 -o "$film"
done
for film in films/cube.{gif,mp4}; do
    [[ $(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "$film") == 3 ]] ||
        fail "$film does not have 3 frames"
done
[[ $(grep -aoF ANMF films/cube.webp | wc -l) == 3 ]] || fail "cube.webp does not have 3 frames"
mkdir bin
ln -s "$(command -v head)" bin # for fail
PATH=$work/bin exits 1 render cube.w3d "${small[@]}" -o films/none.gif
prints 'needs ffmpeg'
printf '#!/bin/sh\nexit 1\n' >bin/ffmpeg
chmod +x bin/ffmpeg
PATH=$work/bin:$PATH exits 1 render cube.w3d "${small[@]}" -o films/cube.gif
prints '[cannot-write]'
holds_only films 'cube.gif cube.mp4 cube.webp'

# A model's own animation needs no name, and a film of it lasts one round and stays in the picture.
mkdir own other
"$(dirname "$w3dr")/make-cube" own/cube.w3d 00ff00 CUBE.CUBE
has_green() { picture_holds "$1" 'maxima.g == 1'; }
exits 0 render CUBE --assets own "${small[@]}" --hide beam --fps 10 -o 'rise/{frame}.png'
holds_only rise '0000.png 0001.png 0002.png 0003.png'
has_green rise/0000.png
has_green rise/0003.png
from_afar=("${small[@]}" --eye '30,0,14' --target '0,0,14')
exits 0 render own/cube.w3d "${from_afar[@]}" --frame 3 -o risen.png
shows_green risen.png
exits 0 render cube.w3d --frame 3 --backend null -o a.png
prints '--frame needs --animation'

# Another goes by its file's name or its own, and a wrong name gets the right ones.
cp own/cube.w3d other
"$(dirname "$w3dr")/make-cube" other/rise.w3d 00ff00 CUBE.HOP
for name in rise hop CUBE.HOP other/rise.w3d; do
    exits 0 render other/cube.w3d --animation "$name" --backend null --fps 10 -o "${name//\//-}.d/{frame}.png"
    holds_only "${name//\//-}.d" '0000.png 0001.png 0002.png 0003.png'
done
exits 0 render other/cube.w3d --animation jump --backend null -o a.png
prints 'CUBE, HOP'

# The floor lies under what is solid, however far a glow hangs down.
exits 0 render own/cube.w3d "${small[@]}" --ground --frame 0 --eye 6,6,6 --target 0,0,0 -o beam.png
exits 0 render own/cube.w3d "${small[@]}" --ground --frame 0 --eye 6,6,6 --target 0,0,0 --hide beam -o floor.png
[[ $(compare -metric AE -fuzz 20% beam.png floor.png null: 2>&1) == [0-9] ]] || fail "the cube floats"

# An effect that soon ends is caught while it shows, and its film has room for all of it.
exits 0 render game/burst.w3d "${small[@]}" -o burst.png
has_green burst.png
exits 0 render game/burst.w3d "${small[@]}" --fps 5 --frames 4 -o 'burst/{frame}.png'
has_green burst/0001.png
has_green burst/0003.png

# Every frame is compared, also after one has changed.
exits 1 render cube.w3d "${small[@]}" --frames 3 --reference 'burst/{frame}.png' -o 'again/{frame}.png'
[[ -e again/0002.diff.png ]] || fail "it stops at the first change"

# A full disk, and a file where a folder should be.
exits 1 render cube.w3d "${small[@]}" -o /dev/full
prints '[cannot-write]'
exits 1 render cube.w3d "${small[@]}" -o cube.w3d/a.png
prints '[cannot-write]'

# The benchmark and its baseline draw the same picture, at very different costs.
jq -n '{objects: [range(50) | {model: "CUBE", position: [. % 10 * 30, (. / 10 | floor) * 30, 0]}]}' >army.json
exits 0 bench army.json "${small[@]}" --frames 2 --json -o batched.png
json_holds '[.frame_ms, .cpu_ms, .gpu_ms, .peak_memory_mb, .triangles] | all(type == "number")'
json_holds '.draws < 10 and .allocations == 0 and .gpu_objects_created == 0 and .device != null'
exits 0 bench army.json "${small[@]}" --frames 2 --json --no-batching -o baseline.png
json_holds '.draws >= 50'
[[ $(compare -metric AE -fuzz 1% batched.png baseline.png null: 2>&1) == [01] ]] ||
    fail "the baseline's picture differs"

# Steady frames take no more memory, the driver's included. A sanitizer must not keep what is freed.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:quarantine_size_mb=0
jq 'del(.objects[].actions)' game/map-scene >game/scene.json
for scene in army.json game/scene.json; do
    exits 0 bench $scene --size 48x36 --frames 1 --json --no-batching
    peak=$(jq .peak_memory_mb out)
    exits 0 bench $scene --size 48x36 --frames 20 --json --no-batching
    json_holds ".peak_memory_mb < $peak + 16"
done
echo "render and bench: passed"
