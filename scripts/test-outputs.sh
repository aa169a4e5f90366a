#!/bin/bash
# Tests what w3dr render writes, and what it will not: test-outputs.sh PATH_TO_W3DR
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
need_packages imagemagick ffmpeg time

small=(--size 48x36 --look classic --no-dazzles)
make_figure() { "$(dirname "$w3dr")/make-figure" "$@"; }

# No output replaces an input, by any spelling, and a batch stops before its first picture.
mkdir mod
"$(dirname "$w3dr")/make-cube" mod/a.w3d 00ff00
make_figure mod/z.w3d sign a.png
convert -size 4x4 xc:red PNG24:mod/a.png
ln -s mod linked
ln -s mod/a.png soft.png
ln mod/a.png hard.png
cp mod/a.png original
refused() {
    exits 1 "$@" --backend null
    prints 'is an input'
    cmp -s mod/a.png original || fail "the texture is replaced"
    holds_only mod 'a.png a.w3d z.w3d'
}
for output in mod/a.png mod/../mod/./a.png mod/A.PNG linked/a.png soft.png hard.png; do
    refused render mod/z.w3d -o $output
done
refused render mod -o 'mod/{name}.png'
refused render mod/a.w3d mod/z.w3d -o 'linked/{name}.png'
refused bench mod/z.w3d --frames 1 -o mod/a.png
refused render mod/a.w3d --reference mod/a.png -o ./mod/a.png
refused render mod/a.w3d --reference mod/a.png -o absent/../mod/a.png
[[ ! -e absent ]] || fail "it makes a folder"
ln -s mod/a.w3d model.gif
refused render mod/a.w3d -o model.gif
ln -s mod/a.png 0002.png
refused render mod/z.w3d --frames 3 -o '{frame}.png'
[[ ! -e 0000.png ]] || fail "it writes the first frame"

# The artist's original is safe behind its DDS, and an earlier run's pictures are not.
make_figure game/sign.w3d sign detail.tga
cp game/paint.tga game/detail.tga
exits 1 render game/sign.w3d --backend null -o game/detail.tga
prints 'is an input'
for _ in 1 2; do exits 0 render mod --backend null -o 'pictures/{name}.png'; done
chmod a-w pictures/z.png
rm pictures/a.png
exits 1 render mod --backend null -o 'pictures/{name}.png'
prints read-only
holds_only pictures z.png

# A TGA holds the same pixels as a PNG.
for picture in still.{png,tga}; do exits 0 render mod/a.w3d "${small[@]}" --no-background -o "$picture"; done
[[ $(convert still.png rgba:- | cksum) == $(convert still.tga -auto-orient rgba:- | cksum) ]] ||
    fail "the TGA differs"

# Any name will do for a film, and a longer one takes no more memory.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:quarantine_size_mb=0
film_kb() {
    ran="render --frames $2 -o $1"
    command time -f %M -o peak "$w3dr" render mod/a.w3d --backend null --size 400x300 --frames "$2" \
        -o "$1" >out 2>err || fail "it fails"
    cat peak
}
for film in 'Red%20dawn/%d'.{gif,webp,apng}; do
    short=$(film_kb "$film" 30)
    (($(film_kb "$film" 130) < short + 20000)) || fail "its memory grows"
done
holds_only Red%20dawn '%d.apng %d.gif %d.webp'
exits 0 render mod/a.w3d "${small[@]}" --no-background --turntable --frames 2 -o clear.webp
mapfile -t frame_offsets < <(grep -aobF ANMF clear.webp | cut -d: -f1)
((${#frame_offsets[@]} == 2)) || fail "it does not hold two frames"
for at in "${frame_offsets[@]}"; do
    (($(od -An -tu1 -j $((at + 23)) -N 1 clear.webp) & 2)) || fail "a frame is laid over the last"
done

# An MP4 says what it is, so that its colours come back.
exits 0 render mod/a.w3d "${small[@]}" --background '#20c040' --frames 2 -o film.mp4
[[ $(ffprobe -v error -show_entries stream=codec_name,color_space,color_range -of csv=p=0 film.mp4) == h264,tv,bt709 ]] ||
    fail "it is not tagged H.264"
ffmpeg -v error -i film.mp4 -sws_flags accurate_rnd+full_chroma_int -frames:v 1 played.png
picture_holds played.png 'abs(p{1,1}.r * 255 - 32) < 4 && abs(p{1,1}.g * 255 - 192) < 4'

# A parked tool changes neither the camera nor the shadow, in stills and films.
share_of_green() { convert "$1" -fill black +opaque lime -format '%[fx:int(mean.g * 100)]' info:; }
make_figure man.w3d man 0 0
exits 0 render man.w3d --size 96x72 --ground --frame 3 --hide tool -o bare.png
for place in '0 -1400' '1400 0' '0 1400'; do
    read -r x z <<<"$place"
    make_figure man.w3d man "$x" "$z"
    exits 0 render man.w3d --size 96x72 --ground --frame 3 -o parked.png
    (($(compare -metric AE -fuzz 10% bare.png parked.png null: 2>&1) < 40)) || fail "the picture differs"
done
exits 0 render man.w3d "${small[@]}" --fps 5 -o 'man/{frame}.png'
(($(share_of_green man/0001.png) > 5)) || fail "the figure is a speck"

# Numbers out of range
exits 2 render man.w3d --background 40,60,90 -o a.png
prints '#283c5a'
exits 2 render man.w3d --pitch 120 -o a.png
prints 'from -90 to 90'
echo '{"fog": {"color": [40, 60, 90]}}' >bytes.json
exits 1 render bytes.json -o a.png
prints 'fog.color: colours run from 0 to 1'
echo '{"objects": [{"model": "MAN", "opacity": 50, "animation": "MAN", "frame": 9}],
       "directional_lights": [{"color": [255, 240, 200]}, {"color": [2, 2, 2]}]}' >odd.json
exits 0 render odd.json --backend null -o a.png
prints 'objects[0].opacity should be from 0 to 1'
prints 'frames run from 0 to 4'
prints 'directional_lights[0].color'
(($(wc -l <err) == 3)) || fail "it warns of a bright light"

# A blank picture is framed, or says why.
exits 0 render mod/z.w3d "${small[@]}" -o front.png
picture_holds front.png 'p{w/2,h/2}.r == 1'
exits 0 render mod/z.w3d "${small[@]}" --yaw -90 -o a.png
prints 'one-sided faces; it shows from --yaw 142'
exits 0 render mod/z.w3d "${small[@]}" --eye 0,9,0 --target 0,20,0 -o a.png
prints "outside the camera's view"
exits 0 render man.w3d "${small[@]}" --hide body,tool -o a.png
prints 'all of it is hidden'
echo '{"particle_systems": [{"name": "Smoke"}]}' >game/smoke.json
exits 0 render game/smoke.json "${small[@]}" --time 0 -o a.png
prints 'choose another --time'
exits 0 render game/smoke.json "${small[@]}" -o a.png
! grep -q blank err || fail "the smoke does not show"

# A file manager's thumbnail has any name, and may find no texture.
mkdir sandbox
cp mod/z.w3d sandbox
exits 0 render sandbox/z.w3d "${small[@]}" --thumbnail -o .thumbnail.X1y2
picture_holds png:.thumbnail.X1y2 'p{w/2,h/2}.g > 0.6 && p{w/2,h/2}.r - p{w/2,h/2}.g < 0.05'
echo "outputs: passed"
