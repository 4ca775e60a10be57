#!/usr/bin/env bash
# application.sh BUILD: installs the application, and tries the program, its man page and its completion there.
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix" >/dev/null
cd "$prefix"
PATH=$prefix/bin:$PATH

burstlens demo tops --bursts 2 --samples 256 --screenshot demo.png
ls demo.png share/{applications/burstlens.desktop,icons/hicolor/scalable/apps/burstlens.svg,metainfo/*.metainfo.xml}
[[ ! -e include ]]

page=$(gzip -dc share/man/man1/burstlens.1.gz)
for words in '.SS esd' '\-\-memory\-limit SIZE' '\-\-neighbours'; do grep -F -- "$words" <<<"$page"; done

# shellcheck source=packaging/completion.bash
source share/bash-completion/completions/burstlens
completes() {
    local expected=$1
    shift
    COMP_WORDS=(burstlens "$@")
    COMP_CWORD=$#
    _burstlens burstlens "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "$* -> ${COMPREPLY[*]}"
    [[ ${COMPREPLY[*]} == "$expected" ]]
}
completes coherence coh
completes --criterion esd --crit
completes "coherence isce2 snap" esd --criterion ""
completes tops demo t
completes "" blur ""
