# shellcheck shell=bash
# Sourced by the tests that take PATH_TO_W3DR. They run in a temporary folder, where `game` is the
# sample game, written by the program write-samples that lies beside w3dr.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
need_packages jq
unset W3DR_ASSETS
w3dr=$(realpath "$1")
export W3DR_DEVICE=1 # so that the output is the same with a GPU and without
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
"$(dirname "$w3dr")/write-samples" game

fail() {
    echo "FAILED: w3dr $ran: $1" >&2
    head -n 40 out err >&2
    exit 1
}

# exits STATUS ARGUMENT...
exits() {
    local wanted=$1 status=0
    shift
    ran=$*
    "$w3dr" "$@" >out 2>err || status=$?
    ((status == wanted)) || fail "the exit status is $status, not $wanted"
}
prints() { grep -qF -- "$1" out err || fail "it does not print '$1'"; }
json_holds() { jq -e "$1" out >/dev/null || fail "the JSON does not satisfy $1"; }
holds_only() { [[ $(cd "$1" && shopt -s dotglob && echo *) == "$2" ]] || fail "$1 holds: $(ls -A "$1")"; }
# picture_holds FILE EXPRESSION: in ImageMagick's fx language.
picture_holds() {
    [[ $(convert "$1" -format "%[fx:($2) ? 1 : 0]" info:) == 1 ]] || fail "$1 does not satisfy $2"
}
