#!/bin/bash
# Which files the command finds, and which it must not: test-files.sh PATH_TO_W3DR
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
need_packages imagemagick
small=(--size 32x24 --look classic --yaw 90)
silent() { ! grep -v 'files\? checked\|software-device' out err || fail "it is not quiet"; }
same() { cmp -s "$1" "$2" || fail "$1 differs from $2"; }

# sign FILE TEXTURE
sign() {
    mkdir -p "$(dirname "$1")"
    "$(dirname "$w3dr")/make-figure" "$1" sign "$2"
}
texture() {
    mkdir -p "$(dirname "$1")"
    convert -size 4x4 "xc:$2" -type TrueColor "$1"
}

# A model looks the same in a batch as alone, and so does one in a scene of its own.
for color in red green; do
    sign "many/$color/$color.w3d" paint.tga
    texture "many/$color/paint.tga" $color
done
exits 0 render many/*/*.w3d "${small[@]}" -o 'alone/{name}.png'
! cmp -s alone/red.png alone/green.png || fail "the texture does not show"
exits 0 render many "${small[@]}" -o 'batch/{name}.png'
same alone/red.png batch/red.png
same alone/green.png batch/green.png
sign borrow/b/jeep.w3d paint.tga
texture borrow/a/paint.tga red
exits 0 render borrow "${small[@]}" -o 'batch/{name}.png'
prints stray-file
exits 0 render many/red/red.w3d --assets many "${small[@]}" -o a.png
same alone/red.png a.png

# A lightmap's folder, beside a texture of the same name.
sign lit/sign.w3d 'lit+\0.tga'
texture lit/lit+/0.tga red
texture lit/0.tga green
exits 0 render lit/sign.w3d "${small[@]}" -o a.png
same alone/red.png a.png
rm lit/0.tga
exits 0 check lit/sign.w3d lit --strict

# An archive under any name, and the game named once.
cp game/big mod.gib
exits 0 info mod.gib
prints Crate.w3d
exits 0 check mod.gib
exits 0 render mod.gib --backend null -o 'off/{name}.png'
[[ -e off/Crate.png ]] || fail "its model is not drawn"
W3DR_ASSETS="nowhere:$PWD/game" exits 0 render TANK --backend null -o a.png
prints 'W3DR_ASSETS names it'
sign bare/sign.w3d paint.tga
W3DR_ASSETS=game exits 0 check bare/sign.w3d
silent

# A stranger's scene file can name a mod anywhere, and nothing else.
sign upload/upload.w3d passport.png
texture home/passport.png red
texture home/scans/passport.tga red
printf '[SECRET]\nSECRET = SECRET\n' | tee home/settings home/settings.ini >upload/.env
ln -s ../home/settings upload/link.w3d
ln -s ../home/settings upload/link.map
ln -s ../home/settings.ini upload/Dazzle.INI
scene() {
    echo "$2" >upload/scene.json
    exits "$1" render upload/scene.json "${small[@]}" -o a.png
    ! grep -qi 'SECR\|4345535b' out err || fail "it quotes a private file"
}
for place in ../home ../home/scans "$PWD/home" .. '..\\home'; do
    scene 0 "{\"assets\": [\".\", \"$place\"], \"objects\": [{\"model\": \"upload.w3d\"}]}"
    prints missing-texture
done
for path in ../home/settings "$PWD/home/settings.ini" home/settings .env link.w3d link.map; do
    scene 1 "{\"dazzle_ini\": \"$path\", \"dazzles\": [{\"type\": \"X\"}]}"
    for text in "\"load\": [\"$path\"]" "\"map\": \"$path\"" "\"file_lights\": [{\"file\": \"$path\"}]"; do
        scene 1 "{$text}"
        prints 'is not one'
    done
done
scene 1 '{"objects": [{"model": "link.w3d"}]}'
prints 'is not one'
scene 0 '{"dazzles": [{"type": "X"}]}'
prints unsafe-name
for mod in ../many/red "$PWD/many/red"; do
    scene 0 "{\"assets\": [\"$mod\"], \"objects\": [{\"model\": \"red.w3d\"}]}"
    silent
done
scene 0 '{"assets": ["../mod.gib"], "dazzle_ini": "../game/Dazzle.INI", "load": ["crate.w3d"]}'
echo "ok: finding files"
