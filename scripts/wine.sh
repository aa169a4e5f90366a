#!/bin/bash
# Runs the Windows build of w3dr under Wine, with no screen. It takes Unix paths.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "$0")/common-windows.sh"

[[ -e $root/build-windows/w3dr.exe ]] || "$root/scripts/build-windows.sh"
need_wine
wine "$root/build-windows/w3dr.exe" "$@"
