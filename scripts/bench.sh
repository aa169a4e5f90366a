#!/usr/bin/env bash
# Measures a battle on the demo's assets, its hitches and its cold start; see docs/performance.md.
# Arguments go to w3dr-battle, such as width=1280.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_build_packages
need_packages jq
configure build -DCMAKE_BUILD_TYPE=Release
cmake --build "$root/build" --target w3dr w3dr-battle >&2
game=$root/build/battle
"$root/bench/write.sh" "$root/build" "$game"
"$root/bench/table.sh" "$root/build" "$game" "$@"
