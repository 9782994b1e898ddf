#!/bin/sh
# matrix.sh [ENTRY...]: builds the golden scenes in many ways, and checks that each build gives the
# golden hashes, on each vector unit and in each mode of a host, and verifies every build's replay.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$root/build-matrix
scenes=$root/tests/platform/golden
helpers=$root/tests/platform/matrix
entries='windows aarch64 gcc-fast-math-host clang-fast-math-host gcc-lto-native gcc-O3 clang-O3
    gcc-no-flags clang-no-flags clang-cl macos avx512-emulated gcc-O0 clang-O0 wasm32'

export GIT_CONFIG_GLOBAL="$work/sources/gitconfig" LOCPATH="$work"
# Debian keeps clang-cl under that name only in LLVM's own folder.
PATH=$PATH:$(dirname "$(readlink -f "$(command -v clang)")")
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=

# describe ENTRY: sets how it is built and run, and a vector unit that must be seen to run. An entry
# with no unit is only built.
describe() {
    compiler=${1%%-*} source=$work/hoversim options=-Dtests=disabled unit=sse2 runner=
    program=tests/platform/golden/golden also_build='' checks='widths modes'
    cross="-Dtests=disabled --cross-file=$source/packaging/cross/$1.ini"
    stand_in="-Dtests=disabled --cross-file=$work/$1.paths --cross-file=$helpers/$1.ini"
    case $1 in
    gcc-O0 | clang-O0) options="$options -Doptimization=0" ;;
    gcc-O3 | clang-O3) ;;
    gcc-lto-native) options="$options -Db_lto=true -Dc_args=-march=native" ;;
    gcc-fast-math-host | clang-fast-math-host)
        source=$work/host options=--wrap-mode=forcefallback program=golden ;;
    gcc-no-flags) compiler="$helpers/without_flags.sh gcc" checks=widths ;;
    clang-no-flags) compiler="$helpers/without_flags.sh clang" checks=widths
        options="$options -Doptimization=1" ;;
    clang-cl) compiler=gcc options="$stand_in -Doptimization=1" runner=wine program=$program.exe
        also_build=hoversim.exe checks=widths ;;
    macos) compiler=gcc options="$stand_in -Doptimization=1" also_build=all checks='' unit='' ;;
    avx512-emulated) compiler="$helpers/emulate_avx512.sh gcc" unit=avx512 checks=widths
        options="$options -Doptimization=1" ;;
    aarch64) compiler=gcc options=$cross unit=neon
        runner='qemu-aarch64 -L /usr/aarch64-linux-gnu' ;;
    windows) compiler=gcc options=$cross runner=wine program=$program.exe also_build=all ;;
    wasm32) compiler=gcc options=$cross unit=wasm checks=widths
        runner="node --no-warnings $helpers/wasi.mjs" ;;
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
    [ "$1" != clang-no-flags ] || check_forced_fusing "$1"
    ninja -j1 -C "$work/$1" "$program" $also_build
    # Fused arithmetic is wrong even where no scene shows it. LTO leaves code only in the program.
    library=$(find "$work/$1" -name libhoversim.a)
    [ "$1" != gcc-lto-native ] || library=$work/$1/$program
    llvm-objdump -d --no-show-raw-insn "$library" >"$work/$1/code.txt"
    grep -qE '[[:space:]](v?mul[sp]s|fmul|f32.mul)' "$work/$1/code.txt" || fail "no code was listed"
    if grep -Ew 'vfn?m(add|sub)[a-z0-9]*|fn?m(add|sub|la|ls)|fcmla' "$work/$1/code.txt"; then
        fail "the library holds fused instructions"
    fi
    [ -n "$unit" ] || return 0

    for check in $checks; do
        golden "$1" "$check"
    done
    grep -q "^ok .*: $unit" "$work/$1.log" || fail "$unit did not run"
    if grep -q '# SKIP' "$work/$1.log"; then fail "a mode did not take hold"; fi
    golden "$1" record "$work/$1.replay"
    [ "$1" != windows ] || check_dll
    [ "$1" != clang-cl ] || wine "$work/$1/hoversim.exe" verify "$work/$1.replay"
}

# Only the files that detect fusing are rebuilt to fuse, since the library must act on their word.
check_forced_fusing() {
    grep -qw fma /proc/cpuinfo || { echo "This processor cannot fuse."; return; }
    out=$work/$1/fused.txt
    set -- "$1" "$work/$1"/src/libkernels_avx2.a.p/base_exact_kernel.c.o \
        "$work/$1"/src/libhoversim.a.p/base_simd.c.o
    ninja -j1 -C "$work/$1" "$program"
    rm "$2"
    FUSE=/exact_kernel.c ninja -C "$work/$1" "$program"
    golden "$1" widths >"$out"
    grep -q ': sse2' "$out" || fail "a unit that does not fuse was left out"
    if grep -q ': avx' "$out"; then fail "a unit that fuses was run"; fi
    rm "$3"
    FUSE=/simd.c ninja -C "$work/$1" "$program"
    if golden "$1" record "$out.replay" 2>"$out"; then fail "a library that fuses made a track"; fi
    grep 'fuses multiplies with adds' "$out"
    rm "$2" "$3"
}

check_dll() {
    grep -rh '^HSIM_API' "$root/include" | grep -o 'hsim_[a-z0-9_]*(' | tr -d '(' | sort \
        >"$work/windows/public.txt"
    llvm-readobj --coff-exports "$work"/windows/src/libhoversim-*.dll | sed -n 's/^ *Name: //p' |
        sort | diff "$work/windows/public.txt" -
    wine "$work/windows/hoversim.exe" verify "$work/windows.replay"
}

verify_all() {
    [ -z "$unit" ] || golden "$1" verify "$work"/*.replay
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
    case $entries in *macos*)
        zig=$("$root/dev" conda zig=0.13)
        printf "[constants]\nlibc = '%s'\n" "$zig/../lib/zig/libc" >"$work/macos.paths" ;;
    esac
    case $entries in *clang-cl*)
        printf "[constants]\nlibgcc = '%s'\n" \
            "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)" >"$work/clang-cl.paths" ;;
    esac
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
    describe "$entry"
    [ -n "$unit" ] || { printf '%-21s built, with no fused instruction\n' "$entry"; continue; }
    printf '%-21s %3d checks on %s\n' "$entry" "$(grep -c '^ok ' "$work/$entry.log")" \
        "$(tr -d '\r' <"$work/$entry.log" | sed -n 's/^ok .*: \([a-z]*[0-9]*\)$/\1/p' | uniq |
            grep -v verifies | xargs)"
done
