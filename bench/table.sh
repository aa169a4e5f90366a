#!/usr/bin/env bash
# Prints every figure of docs/performance.md: table.sh PROGRAMS GAME [NAME=NUMBER...]
# PROGRAMS holds w3dr and w3dr-battle, and GAME is what `./run bench` wrote. It needs nothing else,
# so the two folders can be copied to another machine. The settings go to w3dr-battle.
set -euo pipefail
(($# >= 2)) || { echo "usage: table.sh PROGRAMS GAME [NAME=NUMBER...]" >&2 && exit 2; }
programs=$1 game=$2
shift 2
settings=("$@")
runs=3 frames=200

measure() { "$programs/w3dr-battle" "$1" "$game" "${settings[@]}" "${@:2}"; }

# row TITLE FIELD COMMAND...: of a few runs, the one whose FIELD is in the middle.
row() {
    local run line
    printf '%-28s' "$1"
    for ((run = 0; run < runs; run++)); do
        line=$("${@:3}")
        [[ $line =~ $2=([0-9.]+) ]]
        echo "${BASH_REMATCH[1]} ${line%%$'\n'*}"
    done | LC_ALL=C sort -n | sed -n "$((runs / 2 + 1))s/^[^ ]* //p"
}

scene() {
    "$programs/w3dr" bench --quiet --json --frames "$frames" "$@" |
        grep -oE '"(frame_ms|cpu_ms|gpu_ms|draws|triangles|peak_memory_mb)": *[0-9.]+' |
        sed -E 's/"//g; s/: */=/; s/(\.[0-9]{2})[0-9]*/\1/' | paste -sd ' '
}

# shellcheck disable=SC2317 # row calls it
without_shader_cache() { __GL_SHADER_DISK_CACHE=0 MESA_SHADER_CACHE_DISABLE=true "$@"; }

device=$(measure cold width=64 units=0 | tail -n 1)
echo "$device"
is_software=false
if [[ $device == *llvmpipe* || $device == *SwiftShader* ]]; then
    echo "There is no GPU, so these are single runs of three small frames, and some are left out."
    is_software=true runs=1 frames=3 settings=(width=640 frames=3 "$@")
fi

printf '\nSteady frames\n'
row "battle" frame_ms measure steady
row "classic look" frame_ms measure steady classic=1
row "the game's camera" frame_ms measure steady close=1
row "empty map" frame_ms measure steady units=0 columns=0 lights=0
if ! $is_software; then
    runs=1 row "ten times the battle" frame_ms measure steady units=20000 columns=4000 lights=1000 frames=40
    runs=1 row "battle, no batching" frame_ms measure steady no_batching=1 frames=20
fi
for file in "$game"/bench-*.json; do
    name=$(basename "$file" .json)
    row "${name#bench-}" frame_ms scene "$file"
    runs=1 frames=$((frames < 20 ? frames : 20)) row "${name#bench-}, no batching" frame_ms scene "$file" --no-batching
done

if ! $is_software; then
    printf '\nHitches\n'
    row "first run" arriving_worst_ms without_shader_cache measure hitch
    row "first run, preloaded" arriving_worst_ms without_shader_cache measure hitch preload=1
    row "later runs" arriving_worst_ms measure hitch
    row "later runs, preloaded" arriving_worst_ms measure hitch preload=1
fi

printf '\nCold start\n'
row "first run" first_picture_ms without_shader_cache measure cold
row "later runs" first_picture_ms measure cold
row "later runs, two threads" first_picture_ms measure cold overlap=1
