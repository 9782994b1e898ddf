#!/bin/sh
# emulate_avx512.sh COMPILER [ARGUMENT...]: compiles the 16-lane kernels so that any x86-64 machine
# can run them, with SIMDe in place of AVX-512, and makes the library believe that it has the unit.
for argument; do
    shift
    case $argument in
    -mavx512f) set -- "$@" -Wno-psabi -include "$(dirname "$0")/emulate_avx512.h" ;;
    -mavx512*) ;;
    */base/cpu.c) set -- "$@" "$(dirname "$0")/emulated_cpu.c" ;;
    *) set -- "$@" "$argument" ;;
    esac
done
exec "$@"
