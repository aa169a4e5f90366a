#!/usr/bin/env bash
# Builds w3dr, writes the demo's game folder to build/demo, and draws it to build/demo.png.
# Arguments go to `w3dr render`, such as --size 3840x2160.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_build_packages
build_in build -DCMAKE_BUILD_TYPE=Release
"$root/build/w3dr-demo" "$root/build/demo"
"$root/build/w3dr" render "$root/build/demo/demo.json" -o "$root/build/demo.png" "$@"
echo "Wrote $root/build/demo.png"
