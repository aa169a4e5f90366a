#!/bin/bash
# Tests how the command takes text from Windows editors, unsafe names, files that promise too much
# and a full disk: test-bad-input.sh PATH_TO_W3DR
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
need_packages ffmpeg

# A byte-order mark, CRLF, tabs, blank lines and no last line end change no picture. UTF-16 is named.
cp game/map-scene game/scene.json
exits 0 bench game/scene.json --backend null --frames 1 --json
clean=$(jq .triangles out)
exits 0 info game/Dazzle.INI
mv out dazzles
for file in game/Dazzle.INI game/Data/INI/*.ini game/Data/INI/Object/All.ini game/scene.json; do
    { printf '\xEF\xBB\xBF' && sed -E 's/\r$//; s/^ +/\t/; s/$/ \r\n\r/' "$file" | head -c -4; } >saved
    mv saved "$file"
done
exits 0 check game game/scene.json --json
json_holds '[.diagnostics[].code] | unique == ["game-differs", "ini-character", "not-drawn"]'
exits 0 bench game/scene.json --backend null --frames 1 --json
json_holds ".triangles > 0 and .triangles == $clean"
exits 0 info game/Dazzle.INI
diff <(grep -v ^bytes dazzles) <(grep -v ^bytes out) || fail "the types differ"
mkdir wide
for file in game/Dazzle.INI game/Data/INI/Terrain.ini game/scene.json; do
    tail -c +4 "$file" | iconv -f UTF-8 -t UTF-16 >"wide/${file##*/}"
    exits 1 check "wide/${file##*/}"
    prints UTF-16
done

# bad_scene JSON MESSAGE
bad_scene() {
    printf %s "$1" >bad.json
    exits 1 check bad.json
    prints "$2"
}
bad_scene '[]' "one object"
bad_scene '{"version": 2}' "newer"
bad_scene $'{"map": "caf\xE9.map"}' UTF-8
bad_scene '{"map": "C:\Maps\a.map"}' "write paths with /"
bad_scene '{"size": [64]}' size
bad_scene '{"objects": [{"model": "A", "house_color": "red"}]}' house_color
exits 0 bench game/tank.w3d --backend null --frames 1 --size 64x48 --lod 0 --house-color '#2050ff' \
    --hide SKIN,LAMP --shadows off --wireframe --eye 0,-9,2 --look classic
exits 2 bench game/tank.w3d --backend null --size wide
printf 'NOX\0\1\0\0\0\0' >old.map
exits 1 check old.map
prints "[unsupported]"

# A name becomes neither a path nor an option.
mkdir names pictures
cp game/crate.w3d names/...w3d
cp game/crate.w3d names/-y.w3d
cp game/crate.w3d 'names/..\..\up.w3d'
cp game/crate.w3d names/$'\033[2J.w3d'
exits 0 render names --size 8x8 -o 'pictures/{name}/picture.png'
! grep -q $'\033' out err || fail "a control character reached the terminal"
(($(find pictures -mindepth 2 -name picture.png -path 'pictures/[!-.]*' | wc -l) == 4)) ||
    fail "the pictures are not each in a safe folder: $(find . -name picture.png)"

mkdir twins
cp game/crate.w3d 'twins/a?.w3d'
cp game/crate.w3d 'twins/a*.w3d'
printf litter | tee twins/._a.w3d >twins/desktop.ini
exits 0 render twins --size 8x8 -o 'twins/{name}.png'
[[ -e twins/a_.png && -e twins/a_-2.png ]] || fail "one picture took the place of another"

# A write that fails leaves the old picture, and nothing else.
mkdir full
echo old >full/tank.png
(trap '' XFSZ && ulimit -f 1 && exits 1 render game/tank.w3d --size 900x900 -o full/tank.png)
[[ $(ls -A full) == tank.png && $(<full/tank.png) == old ]] || fail "a failed write left a trace"

for film in full/tank.{gif,mp4,webp}; do
    echo old >"$film"
    (ulimit -f 1 && exits 1 render game/tank.w3d --size 200x200 --turntable --frames 9 -o "$film")
    [[ $(<"$film") == old && -z $(find full -name '.*') ]] || fail "a film that was cut short is kept"
done

# A sanitizer reserves more address space than this cap allows.
if (ulimit -v 1000000 && "$w3dr" --version) &>/dev/null; then
    ulimit -v 1000000
fi
printf 'EAR\0\xFF\xFF\xFF\x7F\x10\xFB' >bomb.map
truncate -s 3G vast.w3d
printf '\0\0\2\0\0\0\0\0\0\0\0\0\xFF\xFF\xFF\xFF\x20\0' >vast.tga
echo '{"map": "game/Maps/Isle/Isle.map", "time_ms": 4000000000}' >forever.json
for refusal in bomb.map:unpacked_bytes vast.w3d:file_bytes vast.tga:texture_side; do
    exits 1 check "${refusal%:*}"
    prints "'${refusal#*:}'"
done
exits 1 bench forever.json --backend null
prints "'advance_ms'"
exits 1 bench game/tank.w3d --backend null --size 60000x60000
prints "'picture_side'"
echo "bad input: passed"
