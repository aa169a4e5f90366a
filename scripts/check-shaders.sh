#!/bin/bash
# Builds for Windows with Microsoft's shader compiler, which is stricter than ours.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "$0")/common-windows.sh"

need_windows_tools
need_fxc
"$root/scripts/build-windows.sh" "$fxc"
