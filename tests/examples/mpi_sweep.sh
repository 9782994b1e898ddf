#!/bin/sh
# mpi_sweep.sh MPIRUN PROGRAM: two ranks on this machine print the same table as one.
set -eu
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
# Shared memory only. Open MPI keeps what it allocates, which is no leak of ours.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export ASAN_OPTIONS=detect_leaks=0

one=$("$1" -n 1 "$2" 1)
two=$("$1" -n 2 --oversubscribe "$2" 1)
echo "$two"
[ "$one" = "$two" ]
[ "$(echo "$two" | grep -Ec '( +[1-9][0-9]\.[0-9]{3}){3}$')" -eq 15 ]
