# shellcheck shell=bash
# Sourced by the scripts that build for the web. An Emscripten and a Node that are installed are
# used. Otherwise micromamba gets them into the user's cache, which all checkouts share.
# shellcheck source=scripts/common-tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/common-tools.sh"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/w3dr
emscripten='emscripten-4.0.9'
binaryen='binaryen-121' # conda-forge pairs that Emscripten with 117, which cannot optimise its output
cross_cc=(emcc -O2)
cross_ar=emar
web_packages=(cmake ninja-build glslc libstb-dev libjansson-dev bzip2 debian-archive-keyring)
web_needs="needs Debian or Ubuntu, and on the PATH either micromamba, or both Emscripten 4.0.9 and Node 24.12 or later"

# at_least VERSION COMMAND...: whether the first version that the command prints is as new.
at_least() {
    local found
    found=$("${@:2}" 2>/dev/null | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | sed -n 1p) &&
        printf '%s\n' "$1" "$found" | sort -CV
}

has_emscripten() { at_least 4.0.9 emcc --version; }
has_node() { at_least 24.12.0 node --version; }

can_get_web_tools() {
    command -v apt-get >/dev/null || return 1
    [[ -e $cache/$emscripten/done ]] || command -v micromamba >/dev/null ||
        { has_emscripten && has_node; }
}

conda_get() {
    micromamba create -qy -p "$PWD/env" --override-channels -c conda-forge "$@"
}

make_emscripten() { conda_get "${emscripten/-/=}"; }
make_binaryen() { conda_get "${binaryen/-/=}"; }
make_node() { conda_get 'nodejs>=24.12'; }

# All that CMake may find, since /usr/include must stay out of reach.
make_web_libraries() {
    mkdir include lib
    ln -s /usr/include/stb include
    local name
    for name in zlib jansson cmocka; do
        mkdir $name
        cd $name || exit
        "build_web_$name"
        cp -r include lib ..
        cd .. && rm -rf $name
    done
}

build_web_zlib() {
    get_source zlib
    cp source/{zlib,zconf}.h include
    static_library z source/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c
}

build_web_jansson() { build_jansson; }
build_web_cmocka() { build_cmocka -DHAVE_{UNISTD_H,STRINGS_H} -D_UINTPTR_T -sSUPPORT_LONGJMP=wasm; }

need_npm_packages() (
    cd "$root/web" || exit
    cmp -s package-lock.json node_modules/installed.json && exit
    npm ci --ignore-scripts --no-audit --no-fund >&2
    cp package-lock.json node_modules/installed.json
)

need_web_tools() {
    can_get_web_tools || { echo "The web build $web_needs." >&2 && exit 3; }
    need_packages "${web_packages[@]}"
    mkdir -p "$cache"
    if ! has_emscripten; then
        tools=$cache once $emscripten
        tools=$cache once $binaryen
        export PATH=$cache/$emscripten/env/bin:$PATH EM_BINARYEN_ROOT=$cache/$binaryen/env
    fi
    if ! has_node; then
        tools=$cache once node
        PATH=$cache/node/env/bin:$PATH
    fi
    once web_libraries &
    need_npm_packages
    wait $!
}

# build_web [-DCMAKE_OPTION...] TARGET...
build_web() {
    local options=()
    while [[ ${1:-} == -D* ]]; do options+=("$1") && shift; done
    emcmake cmake -S "$root" -B "$root/build-web" -G Ninja --log-level=WARNING \
        -DCMAKE_FIND_ROOT_PATH="$tools/web_libraries" -UW3DR_NODE -DW3DR_BUILD_TESTS=ON \
        -DW3DR_BUILD_{VIEWER,EXAMPLES,WW3D2}"=OFF" -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' \
        "${options[@]}" >&2
    cmake --build "$root/build-web" --target "${@:-web}" >&2
}
