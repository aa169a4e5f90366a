#!/bin/bash
# Uses the real viewer as a person would, on Vulkan and then under Wine on Direct3D 11.
# An argument, vulkan or d3d11, chooses one.
# shellcheck source=scripts/common-tests.sh
source "$(dirname "$0")/common-tests.sh"
need_packages xvfb xdotool vulkan-validationlayers
export XDG_CONFIG_HOME=$scratch/settings

# eventually WHAT COMMAND...: takes screenshots until the command succeeds.
eventually() {
    local deadline=$((SECONDS + 40))
    while ((SECONDS < deadline)) && kill -0 "$viewer"; do
        import -window root shot.ppm
        "${@:2}" && return
        sleep 0.1
    done
    fail "$1; the viewer said: $(<log)"
}

# shows RRGGBB LEAST [CROP]: by default, beside the panel.
shows() {
    (($(count_color shot.ppm "$1" "${3:-416x600+384+0}") >= $2))
}

lacks() {
    ! shows "$1" 1 "${2:-}"
}

# The box round the lower half of the cube, which is clear of the dazzle.
outline() {
    convert shot.ppm -crop 416x300+384+250 -fuzz 3% -fill black +opaque "#$1" -format %@ info:
}

has_moved() {
    [[ $(outline 00ff00) != "$1" ]]
}

# The edited line of Dazzle.ini, and no other, has changed.
is_saved() {
    sed 's/1,0,1/1,1,1/; s/$/\r/' "$root/tests/fixtures/Dazzle.ini" | cmp -s - Dazzle.ini
}

is_picture_of_cube() {
    [[ -e $1 ]] && (($(count_color "$1" 0000ff) > 2000 && $(count_color "$1" ffb84d) == 0))
}

# A unit made of the cube, which dies in a lasting puff of this colour.
define_unit() {
    mkdir -p Data/INI/Object
    printf 'OBJECT:Box\n"Supply Crate"\nEND\n' >Data/Generals.str
    printf '%s\n' 'FXList Burst' ' ParticleSystem' '  Name = Puff' '  Offset = X:0 Y:0 Z:1.6' ' End' \
        'End' >Data/INI/FXList.ini
    printf '%s\n' 'ParticleSystem Puff' ' Shader = ADDITIVE' ' Type = PARTICLE' ' ParticleName = none.tga' \
        ' SystemLifetime = 1' ' BurstCount = 30 30' ' Lifetime = 9000 9000' ' Size = 1 1' \
        " Color1 = $1 0" 'End' >Data/INI/ParticleSystem.ini
    printf '%s\n' 'Object Box' ' DisplayName = OBJECT:Box' ' Draw = W3DModelDraw Tag' \
        '  DefaultConditionState' '   Model = cube' '  End' ' End' ' Behavior = FXListDie Death' \
        '  DeathFX = Burst' ' End' 'End' >Data/INI/Object/Box.ini
}

# In a window of 1300x900.
use_a_unit() {
    local picture=620x700+384+90
    define_unit 'R:255 G:0 B:0'
    xdotool key 1
    eventually "it lists a new block" shows c799f2 50 384x900+0+0
    xdotool key ctrl+f type crate
    xdotool key Return
    eventually "a unit opens by its display name" shows ffb84d 100 620x50+384+850
    click 700 450
    eventually "a click outlines the part" shows ffb84d 200 "$picture"
    click 1250 64
    eventually "Die plays its FX list" shows ff0000 500 "$picture"
    click 452 869
    eventually "the time slider goes back" lacks ff0000 "$picture"
    click 860 869
    eventually "and forth" shows ff0000 500 "$picture"
    define_unit 'R:0 G:255 B:0'
    eventually "a saved INI file shows while the clock is stopped" shows 00ff00 500 "$picture"
}

# use NAME VIEWER...
use() {
    local window before
    make_cube "$scratch/$1"
    cd "$scratch/$1"
    "${@:2}" cube.w3d --size 800x600 --look classic --background '#000000' --validate >log 2>&1 &
    viewer=$!
    children+=("$viewer")
    eventually "it opens the model" shows 00ff00 20000
    window=$(xdotool search --name 'cube.w3d - w3dr')
    xdotool windowmove "$window" 0 0 windowfocus "$window"
    click() { xdotool mousemove --window "$window" "$1" "$2" click 1; }

    xdotool mousemove --window "$window" 600 300
    before=$(outline 00ff00)
    xdotool click 5
    eventually "the wheel zooms" has_moved "$before"
    before=$(outline 00ff00)
    xdotool mousedown 1 mousemove_relative 50 0 mouseup 1
    eventually "a drag orbits" has_moved "$before"
    click 18 194
    eventually "a sub-object can be hidden" lacks 00ff00
    click 18 194
    eventually "and shown" shows 00ff00 2000

    before=$(outline 00ff00)
    make_cube . 0000ff
    eventually "it follows a changed file" shows 0000ff 2000
    [[ $(outline 0000ff) == "$before" ]] || fail "a reload moves the camera"
    cp cube.w3d whole
    head -c 300 whole >cube.w3d
    eventually "it says why a half-written file is not shown" shows ff7366 50
    shows 0000ff 2000 || fail "a half-written file loses the model"
    cp whole cube.w3d
    eventually "the message goes once the file is whole" lacks ff7366

    # The green of HaloColor, in the Dazzles panel.
    eventually "the dazzle is magenta" shows 800080 20
    xdotool key 4 keydown ctrl
    click 80 409
    xdotool keyup ctrl key 1 Return
    eventually "an edit shows at once" lacks 800080
    xdotool key ctrl+s
    eventually "saving changes one value" is_saved

    xdotool key p
    eventually "it saves a screenshot without the panels" is_picture_of_cube cube-1.png
    xdotool windowsize "$window" 1300 900
    eventually "it fills a larger window" shows 0000ff 2000 500x900+801+0
    use_a_unit

    xdotool key ctrl+q || true
    timeout 30 tail --pid="$viewer" -f /dev/null || fail "it does not quit"
    wait "$viewer" || fail "it ends with status $?: $(<log)"
    ! grep gpu-validation log || fail "the validation layer complains"
    echo "ok: the viewer on $1"
}

# view ARGUMENT...: starts the viewer as the command does.
view() {
    "$build/w3dr" view "$@" --size 800x600 --look classic --background '#000000' >log 2>&1 &
    viewer=$!
    children+=("$viewer")
}

end_viewer() {
    kill "$viewer"
    wait "$viewer" || true
    sleep 0.2
    ! xdotool search --name ' - w3dr$' || fail "killing the command leaves its window"
}

walker_is() {
    printf 'Object Walker\n Draw = W3DModelDraw Tag\n  DefaultConditionState\n   Model = %s\n  End\n End\nEnd\n' \
        "$1" >game/Data/INI/Object/Walker.ini
}

use_a_mod() {
    mkdir -p "$scratch/mod/game/Data/INI/Object" "$scratch/mod/elsewhere"
    cd "$scratch/mod"
    "$build/make-mod" game
    walker_is Robot
    echo '{"version": 1, "assets": ["game"], "objects": [{"template": "Walker"}]}' >walker.json
    view walker.json
    eventually "it shows a template" shows 00ff00 2000
    : >game/Data/INI/Object/Walker.ini
    eventually "it says that the block is gone" shows ff7366 50
    ! shows 00ff00 2000 || fail "a unit outlasts its block"
    walker_is Wreck
    eventually "it follows the Object block" shows 0000ff 2000
    end_viewer

    view game/Art/W3D/Robot_Flag.w3d --assets game
    eventually "an animation's file plays on a model that fits" shows ffff00 200
    end_viewer

    cp game/Maps/field/field.map elsewhere
    view elsewhere/field.map
    eventually "it remembers the game" shows 0000ff 200
    ! shows ffffff 400 || fail "the map is marked unasked"
    xdotool key m
    eventually "M marks the player's start" shows ffffff 400
    end_viewer
    echo "ok: the viewer on a mod"
}

play_skirmish() {
    local window
    "$build/example-skirmish" >log 2>&1 &
    viewer=$!
    children+=("$viewer")
    eventually "the skirmish opens" shows 202830 20000 800x600+0+0
    window=$(xdotool search --name '^Skirmish$')
    xdotool windowmove "$window" 0 0 mousemove --window "$window" 120 260 click 1 sleep 0.5 \
        mousemove --window "$window" 500 260 click 1
    eventually "two clicks destroy a tank" shows 302820 500 640x360+0+0
    kill "$viewer"
    echo "ok: the skirmish"
}

if [[ ${1:-} != d3d11 ]]; then
    status=0
    env -u DISPLAY "$build/w3dr" view "$root/tests/fixtures" 2>"$scratch/log" || status=$?
    [[ $status == 3 && $(<"$scratch/log") == *no-display* ]] || fail "it does not say that it needs a display"
    start_display
    children+=($!)
    use vulkan "$build/w3dr-view"
    use_a_mod
    play_skirmish
fi
if [[ ${1:-} != vulkan ]]; then
    need_windows_build
    need_wine
    use d3d11 env LC_ALL=C.UTF-8 /usr/lib/wine/wine64 "$root/build-windows/w3dr-view.exe"
fi
