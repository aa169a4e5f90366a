# shellcheck shell=bash
# Sourced by the tests that are scripts. They use the programs in $build, which holds the tests too;
# W3DR_BUILD names a folder that is built already.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "${BASH_SOURCE[0]}")/common-windows.sh"

need_packages imagemagick
if [[ -n ${W3DR_BUILD:-} ]]; then
    build=$(realpath "$W3DR_BUILD")
else
    need_build_packages
    need_packages libcmocka-dev
    build=$root/build
    build_in build -DW3DR_BUILD_TESTS=ON
fi

# Its name tries the paths that Windows users have.
scratch=$(mktemp -d -t "w3dr tëst-Ж.XXXXXX")
children=()
trap '((${#children[@]} == 0)) || kill "${children[@]}" 2>/dev/null || true; [[ -n ${W3DR_KEEP:-} ]] || rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# make_cube FOLDER [RRGGBB]: writes cube.w3d, green at first, and its Dazzle.ini.
make_cube() {
    mkdir -p "$1"
    "$build/make-cube" "$1/cube.w3d" "${2:-00ff00}"
    [[ -e $1/Dazzle.ini ]] || sed 's/$/\r/' "$root/tests/fixtures/Dazzle.ini" >"$1/Dazzle.ini"
}

# count_color PICTURE RRGGBB [CROP]: how many pixels are close to that colour.
count_color() {
    convert "$1" ${3:+-crop "$3"} -alpha off -fuzz 3% -fill black +opaque "#$2" -fill white \
        -opaque "#$2" -format '%[fx:int(mean*w*h+0.5)]' info:
}

# expect_pixel PICTURE X Y RRGGBB WHAT
expect_pixel() {
    (($(count_color "$1" "$4" "1x1+$2+$3") == 1)) ||
        fail "$5: pixel $2,$3 is $(convert "$1" -format "%[hex:p{$2,$3}]" info:), not $4"
}

expect_cube() {
    (($(count_color "$1" 00ff00) > 2000)) || fail "$2 does not draw the cube"
}

# check_skirmish COMMAND...: a blue tank is sent against a red one.
check_skirmish() {
    "$@" firing.ppm 120 260 0 500 260 1000
    expect_pixel firing.ppm 350 255 ffff40 "a laser leads from the picked tank to its victim"
    expect_pixel firing.ppm 497 252 ffffff "a dazzle shines where it strikes"
    expect_pixel firing.ppm 600 450 202830 "the panel lies over the field"
    (($(count_color firing.ppm ffffff 40x8+165+222) > 50)) || fail "the picked tank's bar has no frame"
    (($(count_color firing.ppm 1a4dfd 96x96+8+376) > 12)) || fail "the minimap shows no blue tank"
    "$@" wreck.ppm 120 260 0 500 260 4000
    expect_pixel wreck.ppm 530 275 302820 "the ground's texture is scorched"
    (($(count_color wreck.ppm 302820 16x16+67+427) > 30)) || fail "the minimap shows no scorch mark"
    (($(count_color wreck.ppm ffff40) == 0)) || fail "the laser outlasts its victim"
}

# check_examples FOLDER SUFFIX [RUNNER]
check_examples() (
    mkdir -p "$scratch/examples"
    make_cube "$scratch/examples"
    cd "$scratch/examples" || exit
    "${@:3}" "$1/example-minimal$2" cube.w3d minimal.ppm
    expect_cube minimal.ppm "example-minimal$2"
    "${@:3}" "$1/example-embed$2" cube.w3d embed.ppm
    expect_pixel embed.ppm 310 230 1a1a33 "the host's background stays"
    expect_pixel embed.ppm 150 120 993333 "the host's wall hides the model"
    expect_pixel embed.ppm 170 120 00ff00 "the model hides the host's banner"
    expect_pixel embed.ppm 300 120 3366ff "the host draws after w3dr"
    expect_pixel embed.ppm 80 40 993333 "the host's wall hides a dazzle"
    expect_pixel embed.ppm 240 40 ffffff "the other dazzle shines"
    "${@:3}" "$1/embed-unreadable-depth$2" cube.w3d rays.ppm
    expect_pixel rays.ppm 80 40 ffffff "a ray passes through the host's wall"
    expect_pixel rays.ppm 240 40 0000ff "without the host's depth, a ray finds what hides a dazzle"
    check_skirmish "${@:3}" "$1/example-skirmish-picture$2"
    echo '{"size": [160, 120], "objects": [{"model": "cube.w3d"}]}' >scene.json
    "${@:3}" "$1/example-scene-file$2" scene.json scene.ppm
    expect_cube scene.ppm "example-scene-file$2"
    echo "ok: the examples in ${1##*/}"
)

need_windows_build() {
    "$root/scripts/build-windows.sh" -DW3DR_BUILD_TESTS=ON -DW3DR_STRICT=ON
}
