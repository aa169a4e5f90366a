#!/usr/bin/env bash
# Builds build/w3dr and build/w3dr-view, optimised.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
need_build_packages
build_in build -DCMAKE_BUILD_TYPE=Release
