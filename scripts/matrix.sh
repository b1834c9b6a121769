#!/usr/bin/env bash
# Builds the core for each of the given builds, or for all, and checks that the scene in matrix/ gives the pinned hashes
# on every one. Run it as ./dev matrix. After a change that is meant to alter results, --pin writes new ones.
set -euo pipefail
cd "$(dirname "$0")/.."

BUILDS=(gcc-O3 gcc-O0 gcc-baseline clang-O3 clang-tsan aarch64 wasm32 windows)
PINNED=matrix/pinned_hashes.txt

# Sets how a build is compiled and run.
describe() {
    compiler=gcc flags=-O3 options=() runner=() threads=(1 2) suffix=
    case $1 in
    gcc-O3) threads=(1 2 3 4 5 6 7 8) ;;
    gcc-O0) flags=-O0 threads=(2) ;;
    gcc-baseline) flags=-O2 options=(-DTROUPE_AVX2=OFF) ;;
    clang-O3) compiler=clang ;;
    clang-tsan) compiler=clang flags="-O1 -fsanitize=thread" runner=(setarch --addr-no-randomize) threads=(4) ;;
    aarch64)
        compiler=aarch64-linux-gnu-gcc flags=-O2 threads=(2)
        options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_EXE_LINKER_FLAGS=-static)
        runner=(qemu-aarch64)
        ;;
    wasm32)
        compiler=clang flags="-O2 --target=wasm32-wasi" threads=(1)
        options=(-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_SYSTEM_PROCESSOR=wasm32
            "-DCMAKE_EXE_LINKER_FLAGS=-Wl,-z,stack-size=1048576")
        runner=(node --no-warnings --experimental-wasi-unstable-preview1 matrix/run_wasi.cjs)
        ;;
    windows)
        compiler=x86_64-w64-mingw32-gcc-win32 flags=-O2 suffix=.exe threads=(3)
        options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64)
        runner=(env WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" WINEPREFIX="$PWD/build/matrix/wine" wine)
        ;;
    *)
        echo "dev: there is no build '$1'; the builds are ${BUILDS[*]}" >&2
        exit 2
        ;;
    esac
}

# xxhash.h gets a folder of its own, so that a cross compiler sees no other header of this system's.
compile() {
    local folder=build/matrix/$1 log
    mkdir -p build/matrix/include
    ln -sf /usr/include/xxhash.h build/matrix/include/
    if ! log=$(cmake -S . -B "$folder" -G Ninja -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$flags" \
        -DTROUPE_FILES=OFF -DTROUPE_INSTALL=OFF -DTROUPE_MATRIX=ON -DTROUPE_WERROR="${CI:+ON}" \
        -DXXHASH_INCLUDE_DIR="$PWD/build/matrix/include" "${options[@]}" 2>&1 && cmake --build "$folder" 2>&1); then
        grep -v -e '^\[' -e '^-- ' <<<"$log" >&2
        exit 1
    fi
}

play() {
    "${runner[@]}" "build/matrix/$1/matrix/matrix_scene$suffix" "$2" | tr -d '\r'
}

if [[ ${1:-} == --pin ]]; then
    shift
    describe "${BUILDS[0]}"
    compile "${BUILDS[0]}"
    play "${BUILDS[0]}" 1 >"$PINNED"
fi
[[ $# -gt 0 ]] || set -- "${BUILDS[@]}"

passed=0 failed=0
for build in "$@"; do
    describe "$build"
    compile "$build"
    for count in "${threads[@]}"; do
        if hashes=$(play "$build" "$count") && [[ $hashes == "$(<"$PINNED")" ]]; then
            verdict=ok passed=$((passed + 1))
        else
            verdict="FAILED: $PINNED has $(<"$PINNED")" failed=$((failed + 1))
        fi
        printf '%-13s %s threads  %s  %s\n' "$build" "$count" "$hashes" "$verdict"
    done
done
echo "matrix: $passed passed, $failed failed"
[[ $failed -eq 0 ]]
