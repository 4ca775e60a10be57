#!/usr/bin/env bash
# Checks the choice of GPU architectures, with stand-ins for nvidia-smi and nvcc.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >nvidia-smi <<'END'
#!/bin/sh
printf "$CARDS"
END
cat >nvcc <<'END'
#!/bin/sh
printf 'compute_%s\n' $KNOWN
END
cat >choose.cmake <<END
cmake_minimum_required(VERSION 3.22)
include("$root/gpu/cmake/Architectures.cmake")
choose_architectures("\${REQUEST}" "$scratch/nvcc" chosen flags)
string(STRIP "\${chosen} \${flags}" answer)
file(WRITE answer "\${answer}\n")
END
chmod +x nvidia-smi nvcc

# expect REQUEST CARDS KNOWN ANSWER
expect() {
    PATH=$scratch:$PATH CARDS=$2 KNOWN=$3 cmake "-DREQUEST=$1" -P choose.cmake
    diff - answer <<<"$4"
}
cuda12="50 70 75 80 86 87 89 90"
cuda13="75 80 86 87 88 89 90 100 110 103 120 121"
any_card="75-virtual --generate-code=arch=compute_75,code=sm_90"

expect local '8.6\n' "$cuda12" 86
expect local '9.0\n7.5\n9.0\n6.1\n12.0\n' "$cuda13" "75;90;120"
expect local '12.0\n8.6\n' "$cuda12" "86;90-virtual"
expect local '13.0\n' "$cuda13" 121-virtual
expect local '' "$cuda13" "$any_card"
expect local '6.1\n' "$cuda12" "$any_card"
expect local 'Failed to initialize NVML\nNVML library version: 580.9\n' "$cuda13" "$any_card"
expect "80-real;120" '8.6\n' "$cuda12" "80-real;90-virtual"
expect all '' "$cuda12" "75-real;80-real;86-real;89-real;90"
expect all '' "$cuda13" "75-real;80-real;86-real;89-real;90;100-real;120"
