#!/usr/bin/env bash
# Measures w3dr beside its baseline, --no-batching: on the demo's assets, and on the scenes of
# ../shared when that is there. Arguments go to `w3dr bench`, such as --frames 200.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_build_packages
need_packages jq python3
build_in build -DCMAKE_BUILD_TYPE=Release
scenes=$root/build/bench
shared=${W3DR_SHARED:-$root/../shared}
"$root/build/w3dr-demo" "$scenes"
cp "$root/bench/sparks.ini" "$scenes"

# row TITLE SCENE [OPTION...]
row() {
    local title=$1 ours baseline
    shift
    ours=$("$root/build/w3dr" bench --quiet --json --frames 20 "$@")
    baseline=$("$root/build/w3dr" bench --quiet --json --frames 20 --no-batching "$@")
    device=$(jq -r .device <<<"$ours")
    # shellcheck disable=SC2046,SC2183 # the words are the columns
    LC_ALL=C printf '%-24s %8.2f %7.2f %6d %5.0f | %8.2f %7.2f %7d\n' "$title" \
        $(jq -r '.frame_ms, .cpu_ms, .draws, .peak_memory_mb' <<<"$ours") \
        $(jq -r '.frame_ms, .cpu_ms, .draws' <<<"$baseline")
}

printf '%-24s %-29s | %s\n' "" "w3dr" "--no-batching"
printf '%-24s %8s %7s %6s %5s | %8s %7s %7s\n' scene frame_ms cpu_ms draws MB frame_ms cpu_ms draws
jq -n --argjson units 400 --argjson dazzles 0 -f "$root/bench/grid.jq" >"$scenes/fleet.json"
jq -n --argjson units 0 --argjson dazzles 20000 -f "$root/bench/grid.jq" >"$scenes/lights.json"
row "fleet 400" "$scenes/fleet.json" "$@"
row "lights 20000" "$scenes/lights.json" "$@"
row "demo" "$scenes/demo.json" "$@"

if [[ -x $shared/tools/bench-scene ]]; then
    for scene in "army 5000" "swarm 100000" "map 1000"; do
        "$shared/tools/bench-scene" "${scene% *}" "${scene#* }" "$scenes/${scene% *}.json"
        row "$scene" "$scenes/${scene% *}.json" "$@"
        [[ $scene != army* ]] || row "$scene, enhanced" "$scenes/army.json" --look enhanced "$@"
    done
else
    echo "Skipped the army, swarm and map scenes: there is no ../shared."
fi
echo "Device: $device"
