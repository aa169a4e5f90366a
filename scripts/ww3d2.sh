#!/usr/bin/env bash
# Builds a program that is written against WW3D2 with tools/harness, and runs it:
#   ./run ww3d2 [--d3d11] PROGRAM.cpp PICTURE.png [ASSET_FOLDER...]
# Only the program's own text goes to standard output. --d3d11 builds for Windows, and runs under
# Wine. With no folders, the assets and harness.h are those of W3DR_SHARED, or of ../shared.
# W3DR_BUILD may name a build that has the harness already.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "$0")/common-windows.sh"

runner=()
if [[ ${1:-} == --d3d11 ]]; then
    runner=(wine)
    shift
fi
if (($# < 2)) || [[ ! -f $1 ]]; then
    echo "Usage: ./run ww3d2 [--d3d11] PROGRAM.cpp PICTURE.png [ASSET_FOLDER...]" >&2
    exit 2
fi
shared=$(realpath -m "${W3DR_SHARED:-$root/../shared}")
folders=("${@:3}")
((${#folders[@]})) || folders=("$shared/reference/assets" "$shared/corpus/generals/Art/"{W3D,Textures})

if [[ ${runner[*]} ]]; then
    build=${W3DR_BUILD:-$root/build-windows}
    [[ -n ${W3DR_BUILD:-} ]] || "$root/scripts/build-windows.sh" -DW3DR_BUILD_WW3D2=ON
    need_wine
elif [[ -n ${W3DR_BUILD:-} ]]; then
    build=$W3DR_BUILD
else
    build=$root/build-ww3d2
    need_packages "${command_packages[@]}" g++
    (
        flock 9
        [[ -e $build/ww3d2-arguments ]] ||
            configure build-ww3d2 -DW3DR_BUILD_WW3D2=ON -DW3DR_BUILD_{APPS,VIEWER,EXAMPLES}"=OFF"
        cmake --build "$build" --target ww3d2_harness >&2
    ) 9>"$tools/ww3d2.lock"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mapfile -t arguments <"$build/ww3d2-arguments"
"${arguments[0]}" "$(realpath "$1")" -I"$shared/reference/ww3d2" -I"$root/include" "${arguments[@]:1}" \
    -o "$scratch/program.exe" >&2
"${runner[@]}" "$scratch/program.exe" "$2" "${folders[@]}"
