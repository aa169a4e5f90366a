#!/usr/bin/env bash
# Fails if a layer includes one that it must not know, or names one of its functions or structs; or
# if code above src/gpu asks which back end runs. An argument names another source tree.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "${1:-$root}"
export LC_ALL=C
status=0

layers=(base files formats gpu resources draw render assets scene game inspect export api)
# What each folder may know, beside itself. docs/architecture.md says why.
declare -A knows=(
    [src/base]=''
    [src/files]='base'
    [src/formats]='base files resources'
    [src/gpu]='base'
    [src/resources]='base'
    [src/draw]='base resources'
    [src/render]='base resources draw gpu'
    [src/assets]='base files formats resources'
    [src/scene]='base files formats resources assets draw'
    [src/game]='base files formats resources assets draw scene'
    [src/inspect]='base files formats resources assets draw scene game'
    [src/export]='base files formats resources assets draw scene'
    [src/api]="${layers[*]}"
    [apps]='base'
    [examples]=''
    [ww3d2]=''
    [include]=''
)

# forbid RULE GREP_ARGUMENT...
forbid() {
    if grep -rn --include='*.[ch]' --include='*.cpp' "${@:2}"; then
        echo "^ $1" >&2
        status=1
    fi
}

# The functions that a folder defines for others, and the structs that it gives a body.
names_of() {
    grep -rhE --include='*.[ch]' '^[a-z][^;=]*(\(|^struct [a-z0-9_]+ \{)|^struct [a-z0-9_]+ \{' "$1" |
        sed -nE 's/^(struct [a-z0-9_]+) \{.*/\1/p; /^(static|typedef|extern)/d
            s/^[^(]*[ *]([a-z][a-z0-9_]*)\(.*/\1/p' | sort -u
}

# What a folder has by those names itself. A bare declaration in a header does not count.
own_names() {
    {
        grep -rhoE --include='*.[ch]' --include='*.cpp' '(struct|class) [a-z0-9_]+ \{|^(static| +[a-z])[^;=(]*[ *][a-z0-9_]+\(' "$1" || true
        grep -rhE --include='*.c' '^[a-z][^;]*$' "$1" | grep -oE '^[^(=]*\(' || true
    } | grep -v '^ *\(return\|else\)' | sed -E 's/ \{$//; s/.*[ *]([a-z0-9_]+)\($/\1/' | sort -u
}

for folder in "${!knows[@]}"; do
    own=$(own_names "$folder" || true)
    for layer in "${layers[@]}"; do
        [[ " ${knows[$folder]} " == *" $layer "* || $folder == "src/$layer" ]] && continue
        forbid "$folder must not include $layer" -E "^ *# *include *[\"<](\.\./|src/)*$layer/" "$folder"
        names=$(names_of "src/$layer" | grep -vxF "$own" || true)
        # Outside the library, the public calls are for everyone.
        [[ $folder == src/* ]] || names=$(grep -v 'w3dr_' <<<"$names" || true)
        pattern=$(sed -E 's/^struct .*/\\b&\\b/; t; s/.*/\\b&\\(/' <<<"$names" | paste -sd '|')
        [[ -z $names ]] || forbid "$folder must not name what $layer defines" -E "$pattern" "$folder"
    done
done
forbid "src must not include the apps or the tools" -E '^ *# *include *"(apps|common|cli|viewer|forge|support)/' src

forbid "only src/gpu may know which back end runs" -E \
    'W3DR_BACKEND_|include *["<](gpu/(backend|vulkan|d3d11|null)|vulkan/|d3d11|dxgi)|\b(Vk[A-Z]|ID3D11)' \
    --exclude-dir=gpu src
exit $status
