#!/bin/bash
# Tests w3dr check and w3dr info as a user runs them: test-check.sh PATH_TO_W3DR
shared=$(realpath -m "${W3DR_SHARED:-$(dirname "$0")/../../shared}")
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"

exits 0 check game --json
json_holds '[.diagnostics[] | select(.severity != "note") | [.code, .file]] | unique == [["game-differs", "game/late.w3d"]]'
for words in "shader material" "first bone alone" "motion channels"; do
    prints "$words"
done
mkdir later
cp game/late.w3d later
exits 0 check later
! grep -q game-differs out || fail "art with no INI file is taken for that of Generals"
rm game/late.w3d
exits 0 check game --strict
prints "0 errors, 0 warnings"
exits 0 check TANK --assets game --json
json_holds '.files == 1 and .diagnostics == []'

mkdir mod
cp game/crate.w3d mod
cp game/paint.tga mod/pant.tga
exits 0 check mod
prints "'paint.tga' of CRATE is missing; did you mean pant.tga? [missing-texture]"
exits 1 check mod --strict
exits 0 check mod --strict --ignore bad-index,missing-texture
exits 0 check mod --strict --assets game
exits 2 check mod --ignore missing-textures
exits 0 check mod/crate.w3d mod/crate.w3d --json
json_holds '[.diagnostics[] | [.code, .severity, .file]] == [["missing-texture", "warning", "mod/crate.w3d"]]'

head -c 100 game/tank.w3d >"mod/$(printf 'cut\033[2J"\377').w3d"
exits 1 check mod absent.w3d --json
json_holds '.files == 3 and [.diagnostics[] | select(.severity == "error").code] == ["truncated", "not-found"]'
for command in check info; do
    "$w3dr" $command mod >out 2>err || true
    ! grep -q $'\033' out err || fail "$command lets a control character through"
done

for format in big mix; do
    cp game/$format pack.$format
    exits 0 check pack.$format --strict
    prints "2 files checked"
    exits 0 info pack.$format --json
    json_holds ".format == \"$format\" and (.entries | length) == 2"
done
{ printf BIG4 && tail -c +5 pack.big; } >later/pack.big
for input in later later/pack.big; do
    exits 1 check $input --strict
    prints "later/pack.big: warning: Generals rejects a BIG4"
done
cp game/crate.w3d later/renamed.w3d
exits 0 check later
prints "CRATE.w3d defines it too"
rm later/pack.big
exits 0 check later
prints "the game seeks it in CRATE.w3d"
head -c 20 pack.big >mod/cut.big
exits 1 check mod/cut.big
"$(dirname "$w3dr")/make-archive" '{0}.big' 'Data/INI/Object/{1}.ini' $'\nEnd'
exits 1 check '{0}.big' --sarif
json_holds '.runs[0].results[0] | (.message.text | startswith("Data/INI/Object/{{1}}.ini:2: ")) and
    .locations[0].physicalLocation == {artifactLocation: {uri: "%7B0%7D.big"}, region: {startLine: 1}}'
exits 1 info mod/cut.big

cp game/model-scene game/scene.json
exits 0 check game/scene.json --strict
exits 0 info object:Tank --assets game --condition NONE --json
json_holds '.kind == "object" and (.modules[0] | .tag == "Tag1" and .state == 0 and .model == "tank")'
exits 0 info Police --assets game --json
json_holds '.kind == "object"'
exits 0 info Tank --assets game --json
json_holds '.kind == "model"'
mkdir -p cues/Data/INI
printf '%s\n' 'ParticleSystem Puff' 'Shader = ALPHA_TEST' 'BurstCount = 2 2' 'Size = 3 3' End >cues/Data/INI/ParticleSystem.ini
printf '%s\n' 'FXList Bang' ParticleSystem 'Name = Puff' End End >cues/Data/INI/FXList.ini
echo '{"assets": ["."], "time_ms": 330, "fx_lists": [{"name": "Bang", "at_ms": 170, "position": [1, 2, 3]}]}' >cues/scene.json
exits 0 info cues/scene.json --json
json_holds '.particles == [{"system": "Puff", "count": 10, "position": [1, 2, 3], "size": 3}]'
exits 0 info game/scene.json --json
json_holds '.objects[0].model == "TANK" and .dazzles == 1'
exits 0 info game/tank.w3d --json
json_holds '.triangles == 6 and (.bones | length) == 4 and .animations[0].frames == 3'
exits 0 info tank --assets game
prints TANK.HOUSECOLOR
exits 1 info absent --assets game
exits 0 info game/detail.dds --json
json_holds '[.format, .width, .height, .levels] == ["dxt1", 16, 8, 5]'
exits 0 info game/Dazzle.INI
prints RINGS
exits 0 info game/Maps/Isle/Isle.map --json --at 20,20 --at -5,-5
json_holds '[.width, .height, .border, .road_segments] == [12, 11, 1, 4]'
json_holds '(.ground | length) == 2 and .ground[0].height == 5 and .ground[0].cliff == false'
exits 2 info game/Maps/Isle/Isle.map --at 20
exits 0 info game/crate.w3d --chunks
prints 'name 0x32 "paint.tga"'

while read -r code; do
    grep -qF "\`$code\`" "$root/docs/diagnostics.md" || fail "docs/diagnostics.md lacks $code"
done < <(grep -oP 'X\([A-Z_0-9]+, "\K[^"]+' "$root/src/base/diagnostic.h")

if [[ -e $shared/reference/map-facts.tsv ]]; then
    while IFS=$'\t' read -r map _ _ _ width height border _ _ _ _ _ _ _ _ objects roads _; do
        exits 0 info "$shared/corpus/$map" --json
        json_holds "[.width, .height, .border, .objects, .road_segments] == [$width, $height, $border, $objects, $roads]"
    done < <(tail -n +2 "$shared/reference/map-facts.tsv")
fi

# Many findings: a line for each name, the typos first, and no hint at another of a family.
figure=$(dirname "$w3dr")/make-figure
mkdir -p 'a mod/Data/INI/Object' 'a mod/Art/W3D'
"$figure" 'a mod/Art/W3D/sign.w3d' sign '[x](y).tga'
for name in avcrusader avtank_d avtank2 GunMCFlash; do cp 'a mod/Art/W3D/sign.w3d' "a mod/Art/W3D/$name.w3d"; done
unit() { printf 'Object %s\n Draw = W3DModelDraw T\n  DefaultConditionState\n   Model = %s\n  End\n End\nEnd\n' "$1" "$1"; }
for name in nvcrusader avtank_e avtank3 GunMGFlash avcrusaderd avcrusdaer; do unit $name; done >'a mod/Data/INI/Object/a.ini'
exits 0 check 'a mod'
[[ $(head -n 1 out) == *"'avcrusdaer' is missing; did you mean avcrusader.w3d?"* && $(grep -c 'did you mean' out) == 1 &&
    $(grep -cF '[x](y).tga' out) == 1 ]] || fail "the findings are not sorted and gathered"
prints '(in 5 files)'
prints '6 missing-model'
exits 1 check 'a mod' --sarif --strict
json_holds '.version == "2.1.0" and (.runs[0].results | map(select(.message.text | contains("nvcrusader")))[0].locations[0].physicalLocation
    == {artifactLocation: {uri: "a%20mod/Data/INI/Object/a.ini"}, region: {startLine: 4}})'
json_holds '.runs[0] | (.tool.driver.rules | map(.id) | sort) == (.results | map(.ruleId) | unique)'
json_holds 'any(.runs[0].results[].message.text; contains("\\[x\\](y)"))'

exits 0 check 'a mod/' --strict --write-baseline known.json
exits 1 check 'a mod' --write-baseline 'a mod/Data/INI/Object/a.ini'
mv 'a mod' moved
sed -i '1i ; a new line' moved/Data/INI/Object/a.ini
exits 0 check "$PWD/moved" --strict --baseline known.json
(cd moved && "$w3dr" check . --strict --baseline ../known.json >../out) || fail "the baseline is lost in the mod's folder"
exits 0 check moved/Data/INI/Object/a.ini moved/Art --assets moved --strict --baseline known.json
cp known.json kept.json
for mistake in "movde" "moved --assets absent" "moved --names absent"; do
    read -ra words <<<"$mistake"
    exits 1 check "${words[@]}" --write-baseline known.json
    cmp known.json kept.json || fail "a run that checked nothing replaced the baseline"
done
unit fresh >>moved/Data/INI/Object/a.ini
exits 1 check moved --strict --baseline known.json --json
json_holds '.in_baseline >= 11 and (.diagnostics | length == 1 and (.[0].message | contains("fresh")))'
exits 1 check moved --baseline absent.json
sed '3i <<<<<<< HEAD' known.json >merged.json
exits 1 check moved --baseline merged.json
prints "merged.json:3: error"

"$w3dr" info moved/Art/W3D/sign.w3d --chunks >before
for change in 's/emissive/changed/ in mesh "SIGN", material' 's/\[x\]/changed/ in mesh "SIGN"$'; do
    sed "${change%% *}" before | diff -U0 -F '^[a-z]' before - >out || true
    grep -q "^@@.*@@ ${change#* }" out || fail "the hunk has another name"
done
exits 0 info game/tank.w3d --chunks
grep -qx 'in animation "TANK", bone 1 "TURRET"' out || fail "a channel is not headed by its bone"
echo "check and info: passed"
