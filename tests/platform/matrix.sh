#!/bin/sh
# matrix.sh [ENTRY...]: builds the golden scenes in many ways, and checks that each build gives the
# golden hashes, on each vector unit and in each mode of a host, and verifies every build's replay.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build-matrix
scenes=$root/tests/platform/golden
helpers=$root/tests/platform/matrix
entries='windows aarch64 gcc-fast-math-host clang-fast-math-host gcc-lto-native gcc-O3 clang-O3
    avx512-emulated gcc-O0 clang-O0 wasm32'

export GIT_CONFIG_GLOBAL="$work/sources/gitconfig" LOCPATH="$work"
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=

# describe ENTRY: sets how it is built and run, and a vector unit that must be seen to run.
describe() {
    compiler=${1%%-*} source=$work/hoversim options=-Dtests=disabled unit=sse2 runner=
    program=tests/platform/golden/golden also_build='' checks='widths modes'
    cross="-Dtests=disabled --cross-file=$source/packaging/cross/$1.ini"
    case $1 in
    gcc-O0 | clang-O0) options="$options -Doptimization=0" ;;
    gcc-O3 | clang-O3) ;;
    gcc-lto-native) options="$options -Db_lto=true -Dc_args=-march=native" ;;
    gcc-fast-math-host | clang-fast-math-host)
        source=$work/host options=--wrap-mode=forcefallback program=golden ;;
    avx512-emulated) compiler="$helpers/emulate_avx512.sh gcc" unit=avx512 checks=widths
        options="$options -Doptimization=1" ;;
    aarch64) compiler=gcc options=$cross unit=neon
        runner='qemu-aarch64 -L /usr/aarch64-linux-gnu' ;;
    windows) compiler=gcc options=$cross runner=wine program=$program.exe also_build=all ;;
    wasm32) compiler=gcc options=$cross unit=wasm checks=widths
        runner="node --no-warnings --experimental-wasi-unstable-preview1 $helpers/wasi.mjs" ;;
    *) echo "no entry is called $1; there are: $entries" >&2; exit 2 ;;
    esac
}

fail() {
    echo "$1"
    exit 1
}

# golden ENTRY ARGUMENT...
golden() {
    built=$work/$1/$program
    shift
    $runner "$built" "$scenes" "$@"
}

# shellcheck disable=SC2086
build_and_check() {
    [ -f "$work/$1/build.ninja" ] || CC=$compiler meson setup "$work/$1" "$source" $options
    ninja -j1 -C "$work/$1" "$program" $also_build
    for check in $checks; do
        golden "$1" "$check"
    done
    grep -q "^ok .*: $unit" "$work/$1.log" || fail "$unit did not run"
    if grep -q '# SKIP' "$work/$1.log"; then fail "a mode did not take hold"; fi
    golden "$1" record "$work/$1.replay"
    # Fused arithmetic is wrong even where no scene shows it. LTO leaves code only in the program.
    library=$(find "$work/$1" -name libhoversim.a)
    [ "$1" != gcc-lto-native ] || library=$work/$1/$program
    llvm-objdump -d --no-show-raw-insn "$library" >"$work/$1/code.txt"
    if grep -Ew 'vfn?m(add|sub)[a-z0-9]*|fn?m(add|sub|la|ls)|fcmla' "$work/$1/code.txt"; then
        fail "the library holds fused instructions"
    fi
    [ "$1" != windows ] || check_dll
}

check_dll() {
    grep -rh '^HSIM_API' "$root/include" | grep -o 'hsim_[a-z0-9_]*(' | tr -d '(' | sort \
        >"$work/windows/public.txt"
    llvm-readobj --coff-exports "$work"/windows/src/libhoversim-*.dll | sed -n 's/^ *Name: //p' |
        sort | diff "$work/windows/public.txt" -
    wine "$work/windows/hoversim.exe" verify "$work/windows.replay"
}

verify_all() {
    golden "$1" verify "$work"/*.replay
}

# Builds use a copy of the checkout, so that what the wraps fetch stays out of it.
prepare() {
    "$root/tests/platform/fetch_sources.sh" "$work/sources"
    rm -rf "$work/hoversim" "$work/host" "$work"/*.replay "$work"/*.log
    mkdir -p "$work/hoversim/subprojects" "$work/host/subprojects" "$work/host/base" \
        "$work/host/math"
    (cd "$root" && cp -a meson.build meson_options.txt docs include packaging src tests "$work/hoversim" &&
        cp -a subprojects/*.wrap subprojects/packagefiles "$work/hoversim/subprojects")
    meson subprojects download --sourcedir "$work/hoversim" cjson xxhash >"$work/wraps.txt" 2>&1
    cp -a "$scenes"/*.[ch] "$work/host"
    cp -a "$root/src/base/float_mode.h" "$work/host/base"
    cp -a "$root/src/math/random.h" "$work/host/math"
    cp -a "$helpers/host.build" "$work/host/meson.build"
    cp -a "$work/hoversim" "$work"/hoversim/subprojects/* "$work/host/subprojects"
    localedef -i de_DE -f ISO-8859-1 "$work/de_DE.ISO-8859-1"
}

# on_each STEP: runs a function above for each entry, on every core, each into its own log.
on_each() {
    # shellcheck disable=SC2016,SC2086
    printf '%s\n' $entries | xargs -P "$(nproc)" -I ENTRY sh -c '
        "$0" --step "$1" "$2" >>"$3" 2>&1 && exit
        echo "$2: $1 failed; see $3"; grep -v "^ok \|^\[" "$3" | tail -n 20; exit 1
    ' "$0" "$1" ENTRY "$work/ENTRY.log"
}

if [ "${1:-}" = --step ]; then
    describe "$3"
    "$2" "$3"
    exit
fi

for entry; do describe "$entry"; done
entries=${*:-$entries}
prepare
trap 'wineserver -k 2>/dev/null || :' EXIT
on_each build_and_check
on_each verify_all
for entry in $entries; do
    printf '%-21s %3d checks on %s\n' "$entry" "$(grep -c '^ok ' "$work/$entry.log")" \
        "$(tr -d '\r' <"$work/$entry.log" | sed -n 's/^ok .*: \([a-z]*[0-9]*\)$/\1/p' | uniq |
            grep -v verifies | xargs)"
done
