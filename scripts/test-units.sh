#!/bin/bash
# Tests units and effects by name, on the demo's game: test-units.sh PATH_TO_W3DR
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"
need_packages imagemagick

"$(dirname "$w3dr")/w3dr-demo" demo >/dev/null
small=(--assets demo --size 96x72 --look classic --background '#000000')
draws() { exits 0 render "${small[@]}" "${@:2}" -o "$1"; }
# pixels_in FILE EXPRESSION: how many satisfy it, in ImageMagick's fx language.
pixels_in() { convert "$1" -alpha off -fx "($2) ? 1 : 0" -format '%[fx:round(mean * w * h)]' info:; }
has_between() {
    local count
    count=$(pixels_in "$1" "$2")
    ((count >= $3 && count <= $4)) || fail "$1 has $count pixels with $2, not $3 to $4"
}
differ() { ! cmp -s "$1" "$2" || fail "$1 and $2 are the same"; }
same() { cmp -s "$1" "$2" || fail "$1 and $2 differ"; }
lit='r + g + b > 0.03' green='g > r * 1.02 && g > b * 1.3' fiery='r > 0.95 && g > 0.4 && b < 0.85'
red='r > 0.4 && r > 1.6 * g'
edge="($lit) && (i == 0 || j == 0 || i == w - 1 || j == h - 1)"

# A mod whose Object has a model's name, whose door opens, and whose effects are unsound.
mkdir -p mod/Data/INI/Object
cat >mod/Data/INI/Object/Zone.ini <<'END'
Object Tank
  KindOf = STRUCTURE
  Draw = W3DModelDraw Body
    DefaultConditionState
      Model = Hangar
    End
  End
  Draw = W3DModelDraw Guard
    DefaultConditionState
      Model = Tank
    End
  End
End
ObjectReskin TwinTank BattleTank
End
ObjectReskin Mortar BattleTank
  KindOf = NONE
  WeaponSet
    Weapon = PRIMARY Lob
  End
End
Weapon Lob
  WeaponSpeed = 130
  DelayBetweenShots = 9000
  ProjectileObject = Bomb
End
ObjectReskin Bomb TankShell
  Scale = 5
  ReplaceModule ModuleTag_02
    Behavior = DumbProjectileBehavior Arc
      FirstHeight = 150
      SecondHeight = 150
    End
  End
End
Object Ghost
  KindOf = INFANTRY
End
Object Station
  Draw = W3DModelDraw Body
    DefaultConditionState
      Model = Tank
      TransitionKey = Down
    End
    ConditionState = DEPLOYED
      Model = Tank_R
      TransitionKey = Up
    End
    ConditionState = SOLD
      Model = None
    End
    TransitionState = Down Up
      Model = Radar
      Animation = Radar.Radar
      AnimationMode = ONCE
    End
  End
End
ParticleSystem Flood
  Type = PARTICLE
  Shader = ADDITIVE
  ParticleName = Fire.tga
  BurstCount = 1000000000 1000000000
  Lifetime = 30 30
  SlaveSystem = Flood
End
END
mkdir mod/Data/INI/FXList
printf '%s\n' 'FXList Ring' FXListAtBonePos 'FX = Ring' 'BoneName = Muzzle' End ParticleSystem 'Name = Absent' End \
    ParticleSystem 'Name = Fireball' End End >mod/Data/INI/FXList/Mod.ini

# Names
draws 'names/{name}.png' --assets mod Tank object:Tank BattleTank object:BattleTank FX_ShellHit particles:Fireball TankLaserBeam
holds_only names 'BattleTank-2.png BattleTank.png FX_ShellHit.png Fireball.png Tank-2.png Tank.png TankLaserBeam.png'
same names/BattleTank.png names/BattleTank-2.png
differ names/Tank.png names/Tank-2.png
has_between names/Tank.png "$green" 1200 4000
has_between names/BattleTank.png "$green" 1200 4000
has_between names/Fireball.png "$fiery" 40 4000
has_between names/TankLaserBeam.png "$red" 20 500
exits 1 render "${small[@]}" BattleTnak fx:ShellHit object:battletank -o 'none/{name}.png'
prints "'BattleTnak'; did you mean object:BattleTank?"
prints "FXList 'ShellHit'; did you mean fx:FX_ShellHit?"
prints "Object 'battletank'; did you mean object:BattleTank?"
exits 1 render "${small[@]}" Tank_D --fire -o none.png
prints '--fire is for a unit'

# Stills
has_between names/BattleTank.png "$fiery" 0 0
draws fire.png BattleTank --fire
has_between fire.png "$fiery" 15 400
draws laser.png BattleTank --weapon secondary
has_between laser.png "$red" 10 400
draws die.png BattleTank --die
has_between die.png "$fiery" 30 3000
draws wreck.png BattleTank --condition rubble
has_between wreck.png "$green" 0 10
draws turned.png BattleTank --turret 90 --condition NONE
differ turned.png names/BattleTank.png
draws opening.png --assets mod Station --from-condition NONE --condition DEPLOYED
draws opened.png --assets mod Station --from-condition NONE --condition DEPLOYED --time 30000
draws open.png --assets mod Station --condition DEPLOYED
same opened.png open.png
differ opening.png open.png

# Patterns reach every module, and outlast a change of model.
draws bare.png --assets mod object:Tank --hide '*'
has_between bare.png "$lit" 0 0
draws bare.png BattleTank --hide '*' --show 'g?n' --from-condition NONE --condition REALLYDAMAGED --distance 150
has_between bare.png "$lit" 10 200

# Films
draws 'drive/{frame}.png' BattleTank --drive --frames 2 --fps 1
has_between drive/0001.png "$green" 400 4000
has_between drive/0001.png "($green) && ($edge)" 0 0
draws 'death/{frame}.png' BattleTank --die --fps 1
has_between death/0000.png "$green" 150 4000
has_between death/0001.png "$fiery" 30 3000
has_between death/0006.png "$green" 0 10
draws 'lob/{frame}.png' --assets mod Mortar --fire --frames 2 --fps 1
has_between lob/0001.png "($fiery) && j < h / 3" 1 100
draws 'blast/{frame}.png' fx:FX_TankExplosion --fps 3
holds_only blast '0000.png 0001.png 0002.png 0003.png 0004.png 0005.png 0006.png 0007.png 0008.png'
for frame in 1 3 6; do
    has_between blast/000$frame.png "$lit" 40 4000
    has_between blast/000$frame.png "$edge" 0 0
done
# A film's camera shakes, and a still's does not.
draws 'shaken/{frame}.png' BattleTank --die --time 66 --frames 1
draws steady.png BattleTank --die --time 66
differ shaken/0000.png steady.png

# A wiki
draws 'wiki/{name}.png' mod --units
prints '2 drawn, 0 failed, 1 with nothing to show'
holds_only wiki 'Tank.png TwinTank.png'
same wiki/TwinTank.png names/BattleTank.png
draws 'scaled/{name}.png' mod --units --same-scale
same scaled/Tank.png wiki/Tank.png
has_between scaled/TwinTank.png "$green" 50 900
exits 2 render "${small[@]}" 'object:Pine?' -o pine.png
prints '{name}'
draws hangar.png 'object:Hang*'

# One model in an archive or a folder needs no {name}.
mkdir one
cp demo/Art/W3D/Tank.w3d one
draws one.png one
same one.png names/Tank.png

# export
exits 0 export --assets demo mod --condition RUBBLE -o 'glb/{name}.glb'
holds_only glb 'Tank.glb TwinTank.glb'
grep -qa Tank_R glb/TwinTank.glb || fail "the wreck was not exported"

# info
exits 0 info mod --assets demo --json
json_holds '(.entries | length) == 2 and .fx_lists == [{name: "Ring"}] and .particle_systems == [{name: "Flood"}]'
json_holds '[.objects[].name] == ["Bomb", "Ghost", "Mortar", "Station", "Tank", "TwinTank"] and .objects[5].class == "vehicle"'
exits 0 info BattleTank --assets demo --condition RUBBLE --json
json_holds '.kind == "object" and .modules[0].model == "tank_r" and .weapons[1].laser == "TankLaserBeam"'
exits 0 info Station --assets mod --assets demo --condition SOLD --json
json_holds '.modules[0] | .tag == "Body" and .state == 2 and .model == "none"'
exits 0 info FX_TankExplosion --assets demo --json
json_holds '.nuggets[2] == {type: "ParticleSystem", name: "Sparks", count: 3} and .duration_ms > 2500'
json_holds '.most_particles > 60 and (.systems | map(.system) | sort) == ["BlastSmoke", "BlastWave", "Fireball", "Sparks"]'
exits 0 info particles:ChimneySmoke --assets demo --json
json_holds '.kind == "particle-system" and .shader == "ALPHA" and .duration_ms == null'

# Bad input
draws typo.png BattleTank --die --death-type CRUSHD
prints 'CRUSHD is no death type'
echo '{"time_ms": 300, "fx_lists": [{"name": "Nope"}, {"name": "FX_TankExplosion"}], "particle_systems": [{"name": "Nope"}],
       "lasers": [{"template": "Nope", "start": [0, 0, 0], "end": [9, 0, 0]}]}' >typos.json
draws typos.png typos.json
[[ $(grep -c "warning.*'Nope'" err) == 3 ]] || fail "it does not warn once of each unknown effect"
has_between typos.png "$fiery" 10 4000
echo '{"fx_lists": [{"name": "Nope"}]}' >typo.json
exits 1 render "${small[@]}" typo.json -o typo.png
draws ring.png --assets mod fx:Ring
prints 'Ring names itself'
[[ $(grep -c Absent err) == 1 ]] || fail "it does not warn once of the unknown system"
has_between ring.png "$fiery" 40 4000
exits 0 info particles:Flood --assets mod --limit particles=500
prints '[particle-budget]'
prints 'its own SlaveSystem'
head -c 64 /dev/zero >mod/Data/INI/Weapon.ini
exits 0 info mod --json
prints Weapon.ini:
json_holds '(.entries | length) == 3'
echo "ok: units"
