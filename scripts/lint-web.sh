#!/usr/bin/env bash
# Checks the types and the layout of all TypeScript, and lints it and the C that only a browser runs.
# With --fix it mends what it can.
# shellcheck source=scripts/common-web.sh
source "$(dirname "$0")/common-web.sh"
need_web_tools
cd "$root"
PATH=$root/web/node_modules/.bin:$PATH
mapfile -t files < <(find web src/gpu/webgpu -name node_modules -prune -o -name '*.ts' -print)
layout=--check
[[ ${1:-} != --fix ]] || layout=--write
status=0
prettier $layout --log-level warn --tab-width 4 --print-width 100 --single-quote "${files[@]}" || status=1
tsc -p web || status=1
eslint -c web/eslint.config.js "$@" "${files[@]}" || status=1
# As in lint.sh, only release 14 decides.
need_packages clang-tidy
build_web w3dr_webgpu_script
clang-tidy --quiet -p build-web tests/browser/*.c ||
    [[ $(clang-tidy --version) != *'version 14.'* ]] || status=1
exit $status
