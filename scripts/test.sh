#!/usr/bin/env bash
# Runs lint and all tests: ./run test [lint|sanitized|optimised|windows|threads|web...]
# The parts run side by side, and each step's output is kept in build-logs. The games' files and the
# original's pictures are used if they are in W3DR_SHARED, or in ../shared.
# shellcheck source=scripts/common-web.sh
source "$(dirname "$0")/common-web.sh"
cd "$root"
all_parts=(lint sanitized optimised windows threads web)
parts=("${@:-${all_parts[@]}}")
for part in "${parts[@]}"; do
    [[ " ${all_parts[*]} " == *" $part "* ]] || { echo "The parts are: ${all_parts[*]}" >&2 && exit 2; }
done
wanted() { [[ " ${parts[*]} " == *" $1 "* ]]; }

W3DR_SHARED=$(realpath -m "${W3DR_SHARED:-../shared}")
export W3DR_SHARED
scorer=$W3DR_SHARED/tools/score

# All at once and first, since only one apt can run at a time.
packages=(libcmocka-dev vulkan-validationlayers jq imagemagick ffmpeg xvfb xdotool)
! wanted sanitized || packages+=(blender python3-numpy)
! wanted lint || packages+=(clang-format clang-tidy shellcheck flake8 mypy mingw-w64-x86-64-dev)
! wanted windows || packages+=(gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64 gcc-mingw-w64-i686
    libz-mingw-w64-dev debian-archive-keyring wine wine64 libgl1 libgl1-mesa-dri libglx-mesa0 git zip unzip man-db
    desktop-file-utils dpkg-dev)
! wanted web || ! can_get_web_tools || packages+=("${web_packages[@]}" chromium clang-tidy)
[[ ! -x $scorer ]] || packages+=(python3-numpy python3-pil)
need_build_packages
need_packages "${packages[@]}"

logs=$root/build-logs
rm -rf "$logs"
mkdir "$logs"

# step NAME COMMAND...: a log ends up as NAME.passed or NAME.failed.
step() {
    local start=$SECONDS verdict=passed
    timeout --foreground 1200 "${@:2}" </dev/null >"$logs/$1.log" 2>&1 || verdict=failed
    mv "$logs/$1.log" "$logs/$1.$verdict"
    echo "$1: $verdict in $((SECONDS - start)) s"
}

# build NAME 'TARGET...' CMAKE_OPTION...: makes build-NAME, and fails if that did.
build() {
    # shellcheck disable=SC2016 # the inner shell expands them
    step "build-$1" bash -c 'cmake -S . -B "$0" -G Ninja "${@:2}" && cmake --build "$0" --target $1' \
        "build-$1" "$2" -DW3DR_BUILD_{TESTS,WW3D2}"=ON" -DW3DR_STRICT=ON "${@:3}"
    [[ -e $logs/build-$1.passed ]]
}

# Two parts need this build. Whichever comes second waits for the first.
optimised_build() (
    exec 9>"$logs/optimised.lock"
    flock 9
    [[ ! -e $logs/build-optimised.failed ]] || exit 1
    [[ -e $logs/build-optimised.passed ]] || build optimised \
        'w3dr w3dr-view w3dr-demo w3dr_static w3dr_shared w3dr_scene_file example-skirmish make-cube make-mod make-rover test-pictures' \
        -DCMAKE_BUILD_TYPE=Release
)

# Lint has no slow chain of steps, so it takes what time the others leave.
test_lint() {
    step ww3d2-headers nice scripts/check-ww3d2-headers.sh
    step lint nice scripts/lint.sh
}

test_sanitized() {
    build sanitized all -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-Og -g1' \
        -DW3DR_SANITIZE=address,undefined -DW3DR_BUILD_VIEWER=OFF -DCMAKE_CXX_FLAGS_DEBUG=-g1 || return 0
    local built=build-sanitized name
    export W3DR_BUILD=$built W3DR_VALIDATE=1
    step unit $built/test-unit
    step damage $built/test-damage $built/damaged-file
    step check scripts/test-check.sh $built/w3dr
    step mistakes scripts/test-mistakes.sh $built/w3dr
    # From here on a Vulkan driver is loaded, and lavapipe leaks. The picture tests count the
    # library's own memory, and the validation layer its GPU objects.
    export ASAN_OPTIONS=detect_leaks=0
    step pictures $built/test-pictures
    for name in cli units files extract export overview outputs bad-input; do step "$name" "scripts/test-$name.sh" $built/w3dr; done
    step examples scripts/test-examples.sh
    step ww3d2 scripts/test-ww3d2.sh
}

test_optimised() {
    optimised_build || return 0
    export W3DR_BUILD=build-optimised
    step abi scripts/check-abi.sh
    step viewer scripts/test-viewer.sh vulkan
    if [[ -x $scorer ]]; then
        step score "$scorer" -- build-optimised/w3dr render
        step score-battle "$scorer" --cases "$W3DR_SHARED/reference/battle/cases" --group particles,lasers \
            -- build-optimised/w3dr render
    else
        echo "score: skipped, since there is no $scorer"
    fi
}

test_windows() {
    step build-windows scripts/build-windows.sh -DW3DR_BUILD_{TESTS,WW3D2}"=ON" -DW3DR_STRICT=ON
    [[ -e $logs/build-windows.passed ]] && optimised_build || return 0
    export W3DR_BUILD=build-optimised
    step windows scripts/test-windows.sh
    step ww3d2-windows scripts/test-ww3d2.sh --d3d11
    step viewer-windows scripts/test-viewer.sh d3d11
    step install scripts/test-install.sh
}

test_threads() {
    step threads nice scripts/test-threads.sh
}

test_web() {
    can_get_web_tools || { echo "web: skipped, since it $web_needs" && return; }
    step build-web scripts/web.sh -DW3DR_STRICT=ON web site-fixtures test-pictures
    [[ -e $logs/build-web.passed ]] || return 0
    need_web_tools
    step pictures-web node web/tools/with_browser.ts chromium test-pictures
    step page node --test --test-concurrency=1 'web/tests/*.test.ts'
    step lint-web nice scripts/lint-web.sh
}

# A program of cmocka's counts for each of its tests, and any other step as one.
summarize() {
    local log count passed=0 failed=0
    shopt -s nullglob
    for log in "$logs"/*.passed "$logs"/*.failed; do
        count=$(grep -ac '^\[ *OK \]' "$log") || true
        if [[ $log == *.passed ]]; then
            passed=$((passed + (count ? count : 1)))
            continue
        fi
        echo "==== $log"
        grep -avE '^\[( +(RUN|OK) +|[0-9/]+)\]' "$log" | tail -n 60 || true
        passed=$((passed + count))
        count=$(grep -aE '^\[  FAILED  \] [a-z0-9_]+$' "$log" | sort -u | wc -l) || true
        failed=$((failed + (count ? count : 1)))
    done
    echo "$passed passed, $failed failed"
    ((failed == 0))
}

# Jobs in the background ignore Ctrl-C, so each has a process group that can be ended.
set -m
groups=()
trap 'kill -- "${groups[@]/#/-}" 2>/dev/null; exit 130' INT TERM
for part in "${parts[@]}"; do
    "test_$part" </dev/null &
    groups+=($!)
done
set +m
for group in "${groups[@]}"; do
    wait "$group" || echo "a part ended with status $?" >>"$logs/parts.failed"
done
summarize
