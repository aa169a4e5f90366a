#!/usr/bin/env bash
# Fails if a layer includes one that it must not know, or if code above src/gpu asks which back end
# runs. An argument names another source tree.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "${1:-$root}"
status=0

# forbid RULE PATTERN PATH...
forbid() {
    if grep -rnE -e "$2" "${@:3}"; then
        echo "^ $1" >&2
        status=1
    fi
}

# never_includes FOLDER 'LAYER|...'
never_includes() {
    forbid "$1 must not include ${2//|/, }" "^ *# *include *[\"<](\.\./|src/)*($2)/" "$1"
}

never_includes src/base 'files|formats|assets|scene|gpu|render|inspect'
never_includes src/files 'formats|assets|scene|gpu|render|inspect'
never_includes src/formats 'assets|scene|gpu|render|inspect'
never_includes src/assets 'scene|gpu|render|inspect'
never_includes src/scene 'game|gpu|render|inspect'
never_includes src/game 'gpu|render|inspect'
never_includes src/gpu 'files|formats|assets|scene|render|inspect'
never_includes src/render 'inspect'
never_includes src/inspect 'gpu|render'
never_includes apps 'files|scene|gpu|render'
never_includes src 'apps|common|cli|viewer|forge|support'
never_includes include 'base|files|formats|assets|scene|gpu|render|inspect'

forbid "only src/gpu may know which back end runs" \
    'W3DR_BACKEND_|include *["<](gpu/(backend|vulkan|d3d11|null)|vulkan/|d3d11|dxgi)|\b(Vk[A-Z]|ID3D11)' \
    src/{base,files,formats,assets,scene,render,inspect}
exit $status
