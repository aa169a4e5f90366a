#!/usr/bin/env bash
# Writes the benchmark's game folder and its scene files: write.sh PROGRAMS GAME
set -euo pipefail
here=$(dirname "$0")
"$1/w3dr-battle" write "$2"
cp "$here/sparks.ini" "$2"
jq -cn --argjson units 5000 --argjson dazzles 0 -f "$here/grid.jq" >"$2/bench-army.json"
jq -cn --argjson units 0 --argjson dazzles 100000 -f "$here/grid.jq" >"$2/bench-swarm.json"
