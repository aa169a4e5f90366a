#!/usr/bin/env bash
# Builds w3dr, writes the demo's game folder to build/demo, and draws it to build/demo.png.
# Arguments go to `w3dr render`, such as --size 3840x2160.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_packages "${command_packages[@]}"
[[ -e $root/build/build.ninja || -e $root/build/Makefile ]] || configure build -DW3DR_BUILD_VIEWER=OFF
cmake --build "$root/build" --target w3dr w3dr-demo >&2
"$root/build/w3dr-demo" "$root/build/demo"
"$root/build/w3dr" render "$root/build/demo/demo.json" -o "$root/build/demo.png" "$@"
echo "Wrote $root/build/demo.png"
