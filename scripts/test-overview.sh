#!/bin/bash
# Tests a map's preview, plan, marks and stand-ins: test-overview.sh PATH_TO_W3DR
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
need_packages imagemagick
"$(dirname "$w3dr")/make-island" island
mv island/assets whole-game
map=island/maps/Island.map

# shows FILE X,Y R G B [TOLERANCE]
shows() {
    picture_holds "$1" "abs(255*p{$2}.r-$3) + abs(255*p{$2}.g-$4) + abs(255*p{$2}.b-$5) <= ${6:-3}"
}
is_sized() { [[ $(identify -format %wx%h "$1") == "$2" ]] || fail "$1 is not $2"; }

# The lowest ground has 40% of its colour, and the highest is 30% of the way to white.
W3DR_DEVICE=none exits 0 render $map --assets whole-game --preview -o saved.tga
[[ $(od -An -tu1 -j12 -N6 saved.tga | xargs) == '128 0 128 0 32 8' ]] || fail "the header is another"
convert saved.tga -auto-orient saved.png
shows saved.png 30,30 80 16 16
shows saved.png 90,90 16 16 80
shows saved.png 122,10 104 104 216
shows saved.png 5,120 130 130 238
exits 2 render $map --preview --size 64x64 -o wrong.tga
exits 2 render $map --playable --player 1 -o wrong.png
exits 1 render TANK --assets game --preview -o wrong.tga
prints 'need a map'

# A unit is a pixel, and y is 320 less the map's.
plan() { exits 0 render $map --playable --size 640x640 --shadows off -o "$@"; }
plan bare.png --assets whole-game --layers terrain
is_sized bare.png 640x320
for at in 0,0 0,319 317,100; do shows bare.png $at 200 40 40; done
for at in 639,0 639,319 322,100; do shows bare.png $at 40 40 200; done
plan marked.png --assets whole-game --layers terrain --marks
shows marked.png 93,70 255 255 255 30
picture_holds marked.png 'p{99,70}.r < 0.5 || p{100,70}.r < 0.5 || p{101,70}.r < 0.5'
shows marked.png 195,70 77 230 77 60
shows marked.png 395,70 255 204 26 60
shows marked.png 200,280 51 230 255 10
picture_holds marked.png 'p{240,280}.b > 0.4 && p{450,280}.r > 0.35'
shows marked.png 450,250 40 40 200
shows marked.png 600,40 106 35 139

# With no game.
plan guessed.png
picture_holds guessed.png 'p{120,160}.r < 2 * p{120,160}.g'
shows guessed.png 200,163 62 102 52
shows guessed.png 400,70 176 168 152
picture_holds guessed.png 'abs(p{450,160}.r - p{480,160}.r) < 0.06'
cp saved.tga island/maps/Island.tga
plan fitted.png
shows fitted.png 120,160 200 40 40 24
shows fitted.png 480,160 40 40 200 24
exits 1 render $map -o island/maps/Island.tga
exits 0 render island/maps --preview -o 'island/maps/{name}.tga'
convert island/maps/Island.tga -auto-orient renewed.png
shows renewed.png 30,30 80 16 16 6
convert -size 128x128 pattern:checkerboard -type TrueColor island/maps/Island.tga
plan artwork.png
cmp guessed.png artwork.png || fail "artwork was taken for a preview"

maps=${W3DR_SHARED:-$root/../shared}/corpus/generals/Maps
[[ -d $maps ]] || { echo "skipped WorldBuilder's own previews, since there is no $maps" && exit; }
for saved in "$maps"/*/*.tga; do
    exits 0 render "${saved%.tga}.map" --preview -o ours.tga
    convert ours.tga "$saved" -alpha off -compose difference -composite difference.png
    picture_holds difference.png 'mean < 0.012'
done
echo "ok: overviews"
