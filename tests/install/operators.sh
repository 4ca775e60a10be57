#!/usr/bin/env bash
# operators.sh BUILD COMPILER: installs gpu/ from a build, moves the copy, and builds and runs the example against it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$1" --component gpu --prefix "$scratch/first place" >/dev/null
mv "$scratch/first place" "$scratch/the prefix"
if grep -rF "$root" "$scratch/the prefix" --include '*.cmake'; then exit 1; fi
find "$scratch/the prefix" -name '*.h' -printf '#include "%p"\n' |
    "$2" -std=c++20 -fsyntax-only -I "$scratch/the prefix/include/burstlens" -x c++ -

cp -r "$root/gpu/example" "$scratch/"
cmake -S "$scratch/example" -B "$scratch/build" \
    -DCMAKE_CXX_COMPILER="$2" -DCMAKE_PREFIX_PATH="$scratch/the prefix" >/dev/null
cmake --build "$scratch/build"
"$scratch/build/coherence_example" | grep 'coherence 0.8 on the'
