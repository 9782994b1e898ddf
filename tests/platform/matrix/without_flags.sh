#!/bin/sh
# without_flags.sh COMPILER [ARGUMENT...]: compiles the library as another build system might, with
# none of the flags for exact arithmetic, in GNU C and for this processor. A command that has the
# argument $FUSE is also told to fuse, whatever the source says.
case $* in
*/hoversim/src/*.c) ;;
*) exec "$@" ;;
esac
for argument; do
    shift
    case $argument in
    -DHSIM_EXACT_FLAGS | -ffp-contract=off | -fno-fast-math | -fno-math-errno | -mno-*) ;;
    -std=c11) set -- "$@" -std=gnu11 -march=native ;;
    *"${FUSE:-no argument}") set -- "$@" "$argument" -ffp-contract=fast ;;
    *) set -- "$@" "$argument" ;;
    esac
done
exec "$@"
