# shellcheck shell=bash
# Sourced by every script: strict mode, the project's root, and installing Debian packages.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export root

# Installs those of the named packages that are missing, and says so.
need_packages() {
    local package missing=() sudo=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu; it needs the equivalents of: $*" >&2
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing${sudo:+ with sudo}: ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# What builds the library and w3dr, and draws with no GPU.
command_packages=(gcc libc6-dev cmake ninja-build glslc libvulkan-dev mesa-vulkan-drivers libstb-dev
    zlib1g-dev libjansson-dev)

need_build_packages() {
    need_packages "${command_packages[@]}" g++ make pkg-config libglfw3-dev libimgui-dev \
        libfontconfig-dev
}

# configure FOLDER [CMAKE_OPTION...]: with the viewer, unless an option says otherwise.
configure() {
    local folder=$root/$1 generator=(-G Ninja)
    [[ ! -e $folder/CMakeCache.txt ]] || generator=()
    cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING -DW3DR_BUILD_VIEWER=ON \
        "${@:2}" >&2
}

# build_in FOLDER [CMAKE_OPTION...]
build_in() {
    configure "$@"
    cmake --build "$root/$1" >&2
}

# Starts an X server with no screen, and sets DISPLAY. The caller ends it; its process is $!.
start_display() {
    local folder number
    folder=$(mktemp -d)
    mkfifo "$folder/number"
    Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp -noreset 3>"$folder/number" &
    read -r number <"$folder/number"
    rm -r "$folder"
    export DISPLAY=:$number
}
