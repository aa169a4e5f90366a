#!/bin/bash
# Tests w3dr extract: test-extract.sh PATH_TO_W3DR
# shellcheck source=scripts/common-command.sh
source "$(dirname "$0")/common-command.sh"

pack() { "$(dirname "$w3dr")/make-archive" "$@"; }
# has FOLDER PATH=TEXT...: it holds exactly these files.
has() {
    local found
    found=$(cd "$1" && find . -type f -printf '%P=' -exec cat {} \; -printf '\n' | LC_ALL=C sort)
    [[ $found == "$(printf '%s\n' "${@:2}")" ]] || fail "$1 holds: $found"
}

for archive in mod.big mod.mix; do
    pack $archive 'Art\W3D\Tank.w3d' tank 'art\w3d\jeep.w3d' jeep $'Art\\t\xfcr.tga' door empty ''
    exits 0 extract $archive -o "all-$archive/"
    prints '4 extracted'
    [[ $(cat all-$archive/[aA]rt/[wW]3[dD]/{Tank,jeep}.w3d all-$archive/[aA]rt/tür.tga) == tankjeepdoor &&
        $(find "all-$archive" -type d | wc -l) == 3 ]] || fail "the folders are not merged"
done
pack twice.big a.ini first A.INI second 'folder/' ''
exits 0 extract twice.big -o twice
has twice a.ini=second

chosen() {
    rm -rf some
    exits 0 extract mod.big "$1" -o some
    has some "${@:2}"
}
chosen TANK.W3D Art/W3D/Tank.w3d=tank
chosen 't*' Art/W3D/Tank.w3d=tank Art/tür.tga=door
chosen 't?r.*' Art/tür.tga=door
chosen 'art\w3d' Art/W3D/Tank.w3d=tank Art/W3D/jeep.w3d=jeep
chosen 'Art/W3D/' Art/W3D/Tank.w3d=tank Art/W3D/jeep.w3d=jeep
chosen '*/j*.w3d' art/w3d/jeep.w3d=jeep
exits 1 extract mod.big Ar empty -o few
prints "nothing in it matches 'Ar'"
has few empty=

# A game's folder gives the files that win.
mkdir installed
pack installed/W3D.big 'Art\W3D\tank.w3d' old 'Art\W3D\tree.w3d' tree
pack 'installed/!mod.big' 'Art\W3D\tank.w3d' new
exits 0 extract installed '*.w3d' -o winners
has winners Art/W3D/tank.w3d=new Art/W3D/tree.w3d=tree

# Nothing is replaced unasked, in any letter case, and a second run goes on where the first stopped.
mkdir -p edited/ART/W3D
printf mine >edited/ART/W3D/tank.w3d
exits 1 extract mod.big '*.w3d' -o edited
prints --force
has edited ART/W3D/jeep.w3d=jeep ART/W3D/tank.w3d=mine
chmod a-w edited/ART/W3D/tank.w3d
exits 1 extract mod.big '*.w3d' -o edited --force
prints read-only
chmod u+w edited/ART/W3D/tank.w3d
exits 0 extract mod.big '*.w3d' -o edited --force
prints '1 extracted, 1 already there'
has edited ART/W3D/jeep.w3d=jeep ART/W3D/tank.w3d=tank
pack self.big self.big inner
exits 1 extract self.big -o . --force
prints 'being extracted'

# No name and no link leads outside.
mkdir -p yard/in yard/private
printf mine >yard/private/file
ln -s ../private yard/in/door
ln -s ../private/file yard/in/window
pack evil.big '..\up' x "$PWD/yard/absolute" x 'C:\drive' x 'a\..\..\up' x '.. \up' dots 'door\new' x \
    WINDOW x '.git\config' hidden 'nul.txt' device 'ab:c' stream 'ab_c' x $'\e[2J' escape '.' x
exits 1 extract evil.big -o yard/in --force
prints 'a link out of the folder'
! grep -q $'\e' err || fail "it prints a control character"
has yard 'in/_._/up=dots' 'in/_[2J=escape' in/_git/config=hidden in/_nul.txt=device in/ab_c=stream \
    private/file=mine

# Bad input. The second entry is made to start where the first does, and to be as long.
pack shared.big a "$(printf %0200d 0)" b ''
dd if=shared.big of=shared.big bs=1 skip=16 seek=26 count=8 conv=notrunc status=none
exits 0 extract shared.big -o shared
cmp shared/a shared/b
exits 1 extract shared.big -o bomb --limit unpacked_bytes=100
[[ ! -e bomb ]] || fail "it writes before it refuses"
pack cut.big a whole b 'cut short'
truncate -s -1 cut.big
exits 1 extract cut.big -o rest
has rest a=whole
exits 1 extract game/tank.w3d -o nothing
prints wrong-format
exits 1 extract absent.big -o nothing
prints not-found
exits 1 extract mod.big -o mod.mix
exits 2 extract mod.big
echo "ok: extract"
