#!/usr/bin/env bash
# Runs the README's commands as a new user would: in a bare Debian, on a fresh clone of HEAD.
#     ./run test-debian 12|13 [COMMAND...]
# The commands are those of ./run; by default demo, build and test. It needs root. The system stays
# in build-debian-N, with what the commands installed; remove that folder to start bare again.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

declare -A suites=([12]=bookworm [13]=trixie)
suite=${suites[${1:-none}]:-}
[[ $suite && $EUID == 0 ]] || { echo "Usage, as root: ./run test-debian 12|13 [COMMAND...]" >&2 && exit 2; }
system=$root/build-debian-$1
commands=("${@:2}")
((${#commands[@]})) || commands=(demo build test)

need_packages debootstrap debian-archive-keyring git
# debootstrap removes its own folder last.
if [[ ! -x $system/usr/bin/apt-get || -e $system/debootstrap ]]; then
    rm -rf --one-file-system "$system"
    debootstrap --variant=minbase "$suite" "$system"
fi
cp /etc/resolv.conf "$system/etc"
rm -rf "$system/root/w3dr"
git clone -q "$root" "$system/root/w3dr"

# The mounts, and every process, end with the command.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount --pid --fork --kill-child bash -c 'mount -t proc proc "$0/proc" &&
        mount --rbind /dev "$0/dev" && chroot "$0" "$@"' "$system" \
        env -i -C /root/w3dr HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"
}

for command in "${commands[@]}"; do
    read -ra words <<<"$command"
    inside ./run "${words[@]}"
    [[ $command != demo ]] || inside test -s build/demo.png
    echo "ok: ./run $command on Debian $(<"$system/etc/debian_version")"
done
