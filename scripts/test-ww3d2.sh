#!/usr/bin/env bash
# Tests the WW3D2 layer of a build: ./run test-ww3d2 [--d3d11]
# Its own tests and its example need nothing else. If W3DR_SHARED or ../shared is there, the
# original's programs must also give the original's text and pictures.
# shellcheck source=scripts/common-tests.sh
source "$(dirname "$0")/common-tests.sh"

tested=$build
tests=("$build/test-ww3d2")
if [[ ${1:-} == --d3d11 ]]; then
    need_wine
    tested=$root/build-windows
    tests=(wine "$tested/test-ww3d2.exe")
fi
shared=$(realpath -m "${W3DR_SHARED:-$root/../shared}")
cd "$scratch"
"$build/make-rover" rover
"${tests[@]}" unused.png rover

"$build/w3dr-demo" demo >/dev/null
[[ $(W3DR_BUILD=$tested "$root/run" ww3d2 "$@" "$root/examples/patrol.cpp" patrol.png demo) == "the car is at 934, 451" ]] ||
    fail "the patrol's text"
# brightness CROP CHANNEL: the mean, from 0 to 255.
brightness() { convert patrol.png -crop "$1" -format "%[fx:round(255*mean.$2)]" info:; }
(($(brightness 4x4+224+158 b) > 200)) || fail "the police car's blue light is dark"
(($(brightness 20x10+150+230 r) > 150)) || fail "the beacon does not light the ground"
(($(brightness 40x20+400+30 g) > 20)) || fail "the map is not drawn"
echo "ok: the patrol"

if [[ -x $shared/tools/score-ww3d2 ]]; then
    W3DR_BUILD=$tested W3DR_SHARED=$shared "$shared/tools/score-ww3d2" -- "$root/run" ww3d2 "$@"
else
    echo "The original's programs are skipped, since there is no $shared"
fi
