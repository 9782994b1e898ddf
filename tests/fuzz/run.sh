#!/bin/sh
# run.sh [SECONDS [TARGET...]]: fuzzes each parser under ASan and UBSan, for so long or else for a
# fixed number of seeded runs. Timed runs keep their corpus, and any faulty input, in build-fuzz.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
seconds=${1:-}
[ $# = 0 ] || shift
targets=${*:-track model script bike save replay packed_bike}

mkdir -p "$root/build-fuzz"
cd "$root/build-fuzz"
ignore=$root/tests/fuzz/ignore.txt
[ -f build.ninja ] || CC=clang meson setup . "$root" -Dtests=enabled -Db_lundef=false \
    -Doptimization=1 -Db_sanitize=address,undefined \
    -Dc_args="-g1 -fsanitize=fuzzer-no-link,float-cast-overflow -fno-sanitize-recover=all
        -fsanitize-ignorelist=$ignore -fsanitize-coverage-ignorelist=$ignore" >/dev/null
ninja --quiet fuzzers

export HSIM_SOURCE_DIR="$root" UBSAN_OPTIONS=print_stacktrace=1
rm -rf seeds
mkdir -p seeds/track seeds/model seeds/script seeds/bike seeds/save seeds/replay seeds/packed_bike
(cd seeds && ../tests/fuzz/seeds)
# Every key and name that the readers know stands in a string of their source.
grep -oh '"[A-Za-z0-9_ |.*-]*"' "$root"/src/formats/*.c "$root"/src/formats/gltf/*.c \
    "$root"/src/bike/classes.c |
    tr -cs 'A-Za-z0-9_-' '\n' | sort -u |
    sed -n 's/..*/"\\"&\\""\n"\\"&\\":1,"/p' >words.dict

for target in $targets; do
    case $target in
    track) runs=1500 && set -- -dict=words.dict ;;
    model | script | bike) runs=10000 && set -- -dict=words.dict ;;
    *) runs=1500 && set -- ;;
    esac
    if [ -n "$seconds" ]; then
        mkdir -p "corpus/$target"
        set -- "$@" -max_total_time="$seconds" -entropic_scale_per_exec_time=1 "corpus/$target"
    else
        set -- "$@" -seed=1 -runs="$runs" -reload=0
    fi
    if ! "tests/fuzz/$target" -max_len=32768 -timeout=60 -artifact_prefix="$PWD/$target-" "$@" \
        "seeds/$target" 2>"$target.log"; then
        grep -v '^#[0-9]*[[:space:]]*[A-Z]' "$target.log" >&2
        exit 1
    fi
    echo "$target: $(grep DONE "$target.log")"
done
