#!/bin/bash
# Plants a modder's mistakes in the demo's game. w3dr check must name each, and nothing else:
# test-mistakes.sh PATH_TO_W3DR
shared=$(realpath -m "${W3DR_SHARED:-$(dirname "$0")/../../shared}")
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
tools=$(dirname "$w3dr")
"$tools/w3dr-demo" demo
ini=Data/INI
mkdir -p demo/$ini/MappedImages/HandCreated

# What the demo has no need of: a wreck, a cameo, an upgrade's icon.
cat >>demo/$ini/ObjectCreationList.ini <<'END'
ObjectCreationList OCL_Wreck
  CreateDebris
    ModelNames = Shell Boulder
    FXFinal = FX_ShellHit
  End
  CreateObject
    ObjectNames = TankShell
    ParticleSystem = Sparks
  End
End
END
cat >demo/$ini/MappedImages/HandCreated/Cameos.ini <<'END'
MappedImage TankCameo
  Texture = Windows.tga
  TextureWidth = 64
  TextureHeight = 64
  Coords = Left:0 Top:0 Right:64 Bottom:48
End
END
sed -i 's/^  Side = Demo/&\n  ButtonImage = tankcameo\n  UpgradeCameo1 = Upgrade_TankSkirts/
    s/^    FX = INITIAL.*/&\n    OCL = FINAL OCL_Wreck/' demo/$ini/Object/Tank.ini
# Near to mistakes, and none.
printf '%s\n' 'Object Cannon' 'Behavior = ParticleUplinkCannonUpdate T' 'DeathType = LASERED' \
    'GroundHitFX = FX_ShellHit the game ignores this' 'DetonationWeaponSlot = PRIMARY' End End >demo/$ini/Object/Cannon.ini
# The source of a DDS is no mistake. It is the same upside down, as ImageMagick's versions differ.
convert -size 64x64 radial-gradient:white-blue -type TrueColor -write demo/Art/Textures/Smoke.tga \
    -resize 50% -define dds:compression=dxt1 demo/Art/Textures/Smoke.dds
exits 0 check demo --json
json_holds '.diagnostics == []'
exits 0 check demo --write-names demo.names

cp -r demo mod
: >wanted
# wants SEVERITY CODE WORDS
wants() { printf '%s\t%s\t%s\n' "$@" >>wanted; }
# edit FILE SED_SCRIPT SEVERITY CODE WORDS
edit() {
    sed -i "$2" "mod/$ini/$1"
    wants "${@:3}"
}
# object LINES SEVERITY CODE WORDS: in a file of its own, with | between the lines.
count=0
object() {
    count=$((count + 1))
    printf 'Object Mine%d\n %s\nEnd\n' $count "${1//|/$'\n' }" >mod/$ini/Object/Mine$count.ini
    wants "${@:2}"
}
# states LINES SEVERITY CODE WORDS: they follow the first lines of a default state.
states() { object "Draw = W3DModelDraw T|DefaultConditionState|Model = Tank|$1|End|End" "${@:2}"; }

# Bones, sub-objects and animations.
states 'Turret = Turet' warning missing-bone "Tank has no bone 'Turet'; did you mean TURRET?"
states 'WeaponFireFXBone = PRIMARY Muzle' warning missing-bone "'Muzle'; did you mean MUZZLE?"
states 'ParticleSysBone = Smoke Sparks' warning missing-bone "'Smoke'; did you mean SMOKE01?"
states 'HideSubObject = Tank.Skirts Hull TurretEL' warning missing-sub-object "no sub-object 'TurretEL'"
states 'Turret = Turret|End|ConditionState = RUBBLE|Model = Boulder|End|ConditionState = DAMAGED|Model = Shell' \
    warning missing-bone "Shell has no bone 'Turret'; this state inherits"
states 'Animation = Radar.Radar' warning wrong-skeleton "'Radar.Radar' is not for the skeleton of Tank"
states 'Animation = Radar' warning missing-animation "write it as SKELETON.ANIMATION"
states 'Animation = Jet.Roll' warning missing-animation "'Jet.Roll'"
states 'Model = Hagnar' warning missing-model "did you mean Hangar.w3d?"
states 'Model = Mast.w3d' warning missing-model "leave out the extension"
states 'TransitionKey = Up|End|TransitionState = Up Dwon' warning ini-bad-value "TransitionKey 'Dwon'"
object 'Draw = W3DTruckDraw T|DefaultConditionState|Model = Boat|End|LeftFrontTireBone = Tire01|End' \
    warning missing-bone "Boat has no bone 'Tire01'"
edit Object/Tank.ini 's/= Skirts/= Skrits/' warning missing-sub-object "BattleTank has no sub-object 'Skrits'; did you mean SKIRTS?"
edit Object/Tank.ini 's/Bone:Smoke01/Bone:Smoke07/' warning missing-bone "BattleTank has no bone 'Smoke07'"
edit Object/Tank.ini 's/^    TrackMarks.*/&\n    ExtraPublicBone = Smoke Hook/' warning missing-bone "BattleTank has no bone 'Hook'"
edit Weapon.ini 's/= Laser$/= Lens/' warning missing-bone "BattleTank has no bone 'Lens'"
edit Object/Tank.ini 's/^    SinkRate.*/&\n    BladeBoneName = Rotor\n    ExitBone = Smoke/' warning missing-bone "BattleTank has no bone 'Rotor'"
edit Object/Tank.ini 's/^    SinkDelay.*/&\n    PristineFXList1 = Bone:Vent OnlyOnce:No 0 0 FXList:FX_ShellHit/' \
    warning missing-bone "BattleTank has no bone 'Vent'"

# Blocks that no file defines.
edit Object/Tank.ini 's/Smoke01 WreckSmoke/Smoke01 Wrecksmoke/' warning missing-definition "ParticleSystem 'Wrecksmoke'; did you mean WreckSmoke?"
edit Object/Tank.ini 's/FXList:FX_ShellHit/FXList:FX_Dent/' warning missing-definition "FXList 'FX_Dent'"
edit Object/Tank.ini 's/PRIMARY TankGun/PRIMARY TankGnu/' warning missing-definition "Weapon 'TankGnu'; did you mean TankGun?"
edit Object/Tank.ini 's/NORMAL TankTreads/NORMAL Hover/' warning missing-definition "Locomotor 'Hover'"
edit Object/Tank.ini 's/FINAL OCL_Wreck/& OCL_Crew/' warning missing-definition "ObjectCreationList 'OCL_Crew'"
edit Object/Tank.ini 's/= tankcameo/= TankPortrait/' warning missing-definition "MappedImage 'TankPortrait'"
edit Object/Tank.ini 's/By = Upgrade_TankSkirts/By = Upgrade_Armor/' warning missing-definition "Upgrade 'Upgrade_Armor'"
object 'Locomotor = SET_NORMAL TankTreads Paddles' warning missing-definition "Locomotor 'Paddles'"
object 'Behavior = DemoTrapUpdate T|DetonationWeapon = Charge|End' warning missing-definition "Weapon 'Charge'"
object 'Behavior = TransportContain T|InitialPayload = Crew 2|End' warning missing-definition "Object 'Crew'"
edit Weapon.ini 's/= TankShell/= TankRocket/' warning missing-definition "Object 'TankRocket'"
edit Weapon.ini 's/^  FireFX.*/&\n  VeterancyFireFX = HEROIC FX_Red/' warning missing-definition "FXList 'FX_Red'"
edit FXList.ini 's/= HitDust/= HitMud/' warning missing-definition "ParticleSystem 'HitMud'"
edit ObjectCreationList.ini 's/Shell Boulder/Shell Hatch/' warning missing-model "'Hatch'"
edit ObjectCreationList.ini 's/= TankShell/= TankHulk/' warning missing-definition "Object 'TankHulk'"
edit MappedImages/HandCreated/Cameos.ini 's/Windows.tga/Icons.tga/' warning missing-texture "'Icons.tga'"
edit MappedImages/HandCreated/Cameos.ini 's/Right:64/Right:120/' warning ini-bad-value "Right:120 lies outside"
edit Weapon.ini '1i Weapon TankLaser\nEnd' warning ini-duplicate "'TankLaser' is defined on line 1 too"
object 'End
Object Tower' warning ini-duplicate "'Tower' is defined twice"

# What stops the game.
states 'End|ConditionState = NIGHT REALYDAMAGED' error ini-bad-value "did you mean REALLYDAMAGED?"
states 'End|ConditionState = SNOW NIGHT|End|AliasConditionState = night snow|ConditionState = SNOW' error ini-duplicate "is for NIGHT SNOW too"
states 'End|ConditionState = NONE' error ini-duplicate "is for NONE too"
states 'TransitionKey = A|End|ConditionState = SOLD|TransitionKey = B|End|TransitionState = A B|AnimationMode = LOOP' \
    error ini-bad-value "a transition that never ends"
states 'AnimationMode = REPEAT' error ini-bad-value 'cannot be "REPEAT"'
states 'Flags = RANDOM_START' error ini-bad-value "did you mean RANDOMSTART?"
states 'HideSubObjects = Hull' error ini-unknown-key '"HideSubObjects" is no field'
states 'turret = Turret' error ini-key-case 'write it as "Turret"'
states 'ConditionState = NIGHT' error ini-syntax "lacks an End before this ConditionState"
states '// the old model' error ini-syntax "a remark begins with a semicolon"
object 'Draw = W3DModelDraw Late|ConditionState = NIGHT|Model = Tank|End|End' error ini-syntax "Late does not begin with a default state"
object 'Draw = W3DDefaultDraw Same|End|Body = ActiveBody Same|End' error ini-duplicate "has the tag 'Same' too"
object 'Behavior = DestroyDie Old|End|RemoveModule Old|Body = ActiveBody Old|End|Behavior = DestroyDie|End' error ini-syntax "lacks a tag"
object 'Behavior = SlowDeathBehaviour T|End' error ini-bad-value "did you mean SlowDeathBehavior?"
object 'Draw = W3DModleDraw T|End' error ini-bad-value 'no draw module "W3DModleDraw"'
object 'Draw = W3DDefaultDraw T|Model = Tank|End' error ini-unknown-key '"Model" is no field of Draw'
object 'GeometryHieght = 4' error ini-unknown-key "did you mean GeometryHeight?"
object 'KindOf = SCORE VEHICEL' error ini-bad-value "did you mean VEHICLE?"
object 'WeaponSet|Conditions = UPGRADED|End' error ini-bad-value "'UPGRADED' is no flag of a weapon set"
object 'Draw = W3dDefaultDraw T|End' error ini-key-case 'stops at "W3dDefaultDraw"'
object 'Behavior = FxListDie T|End' error ini-bad-value "did you mean FXListDie?"
object 'End|ObjectReskin Large Boat|Scale = 2' error ini-unknown-key "a reskin cannot set Scale"
object 'Scale = big' error ini-bad-value 'Scale needs a number'
object 'End
ObjectReskin Early Late
End
Object Late' error ini-syntax "'Early' is a reskin of 'Late', which comes later"
printf 'Object Boat\n Draw = W3DDefaultDraw New\n End\nEnd\n' >mod/Maps/Airfield/map.ini
wants error ini-syntax "a bare Draw in a map's INI file"

# Models, textures and the map.
art=mod/Art
mv $art/Textures/Tread.tga $art/Textures/Traed.tga
for model in Tank Tank_D Tank_R; do wants warning missing-texture "'Tread.tga' of $model."; done
cp $art/W3D/Boat.w3d $art/W3D/Ferry.w3d
wants warning name-taken "its model 'Boat' cannot be had by this file's name"
head -c 100 $art/W3D/Boat.w3d >$art/W3D/Raft.w3d
wants error truncated "cut short"
convert demo/Art/Textures/Smoke.tga -fill red -draw 'rectangle 8,8 15,15' $art/Textures/Smoke.tga
wants warning game-differs "the game draws Smoke.dds and not this file"
convert -size 100x64 xc:red -type TrueColor $art/Textures/Moon.tga
wants warning game-differs "a TGA of 100 x 64"
convert -size 12x8 xc:red -define dds:compression=dxt1 $art/Textures/Ribs.dds
wants warning not-power-of-two "12 x 8"
convert -size 8x8 xc:red png:$art/Textures/Beam.tga
wants note misnamed-format "another format"
wants warning game-differs "cannot read a PNG"
convert -size 8x8 xc:red -type TrueColor $art/Terrain/Rock.tga
wants warning bad-texture "Rock.tga is too small"
edit Roads.ini 's/Road Runway/Road Airstrip/' warning missing-definition "Road 'Runway'"
edit Object/Airfield.ini 's/Object StreetLamp/Object StreetLmap/' warning missing-definition "'StreetLamp'; did you mean StreetLmap?"
printf 'Object Stray\nEnd\n' >mod/$ini/MyUnits.ini
wants warning game-differs "the game never opens this file"

# Leaves in `out` the findings that no line of `wanted` fits, and the lines that fit no single one.
compare() {
    jq --rawfile wanted wanted '
        def fits($line): .severity == $line[0] and .code == $line[1] and (.message | contains($line[2]));
        .diagnostics as $found | [$wanted | split("\n")[] | select(. != "") | split("\t")] as $lines
        | [$found[] | select(any(fits($lines[]); .) | not)] +
          [$lines[] | . as $line | select([$found[] | select(fits($line))] | length != 1)]' out >odd
    mv odd out
    json_holds '. == []'
}
exits 1 check mod --json
compare

# A list of names stands in for the game, and a mod's file hides all that the game's defines.
mkdir -p small/$ini/Object small/Art/Textures small/Maps
cp mod/$ini/Object/* small/$ini/Object
cp mod/$ini/{Weapon,FXList}.ini small/$ini
cp -r demo/Maps/Airfield small/Maps
sed -i 's/FXList FX_TankExplosion/FXList FX_Other/' small/$ini/FXList.ini
exits 1 check small --assets demo --json
mv out with-game
sed -i 's/$/\r/' demo.names
exits 1 check small --names demo.names --json
[[ $(jq '.diagnostics[].message | split(";")[0]' out with-game | sort | uniq -u) == "" ]] || fail "it is not as with the game"
prints "FXList 'FX_TankExplosion'"
prints "is not for the skeleton of Tank"
cp demo/Art/Textures/Smoke.tga small/Art/Textures
exits 1 check small/Art/Textures/Smoke.tga --names demo.names --strict
prints "the game draws Smoke.dds"
head -n 40 demo.names >cut.names
exits 1 check small --names cut.names --json
json_holds '[.diagnostics[].code] == ["truncated"]'
exits 1 check demo --write-names demo/demo.json
prints "neither used nor replaced"

if [[ -d $shared/corpus/generals ]]; then
    retail=$shared/corpus/generals/$ini
    exits 0 check "$retail"/{Default,*.ini} "$retail"/Object/{Civilian*,NatureProp,System,TechBuildings}.ini --quiet
else
    echo "the retail INI files are not here: skipped"
fi
echo "planted mistakes: passed"
