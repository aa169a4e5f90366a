# shellcheck shell=bash
# Sourced by the cross builds: fetches what they need from Debian's signed archive, once, and builds
# libraries from it with the compiler that they name.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
tools=$root/build-tools
cross_cc=()
cross_ar=
mkdir -p "$tools"

# once NAME: runs make_NAME in a fresh $tools/NAME, unless it has succeeded before. NAME may end in a
# version, as in emscripten-4.0.9.
once() (
    exec 9>"$tools/$1.lock"
    flock 9
    [[ ! -e $tools/$1/done ]] || exit 0
    echo "Setting up ${tools#"$root"/}/$1" >&2
    rm -rf "${tools:?}/$1"
    mkdir "$tools/$1"
    cd "$tools/$1" || exit
    "make_${1%%-[0-9]*}" >&2 9>&-
    touch "done"
)

# debian_get deb|deb-src SUITE APT_ARGUMENT...: downloads into this folder, with lists of its own.
debian_get() {
    local mirror state=$PWD/apt
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    mkdir -p "$state/lists/partial" "$state/none"
    touch "$state/status"
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
        "${mirror:-http://deb.debian.org/debian} $2 main" >"$state/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list"
        -o "Dir::Etc::SourceParts=$state/none" -o "Dir::State::Lists=$state/lists"
        -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" "${@:3}"
    rm -rf "$state"
}

# Unpacks a Debian source package as ./source.
get_source() {
    debian_get deb-src bookworm source --download-only "$1"
    mkdir source include lib
    tar -xf ./*.orig.tar.*[z2] -C source --strip-components=1
}

# static_library NAME COMPILER_ARGUMENT...: far quicker than each library's own configuration.
static_library() {
    "${cross_cc[@]}" -w -ffunction-sections -Iinclude -c "${@:2}"
    "$cross_ar" rcs "lib/lib$1.a" ./*.o
}

build_jansson() {
    get_source jansson
    cp source/src/jansson.h /usr/include/jansson_config.h include
    touch source/src/jansson_private_config.h
    static_library jansson -DHAVE_STDINT_H -DHAVE_LOCALE_H source/src/*.c
}

# build_cmocka COMPILER_ARGUMENT...
build_cmocka() {
    get_source cmocka
    cp source/include/cmocka.h include
    static_library cmocka -Isource/include -DHAVE_{INTTYPES_H,MALLOC_H,SIGNAL_H} \
        -DHAVE_{SNPRINTF,VSNPRINTF,STRUCT_TIMESPEC} "$@" source/src/cmocka.c
}
