example_deps = [hoversim_static_dep, libm]

# Each exits 0 only if it has shown what it sets out to show.
foreach name : ['client_server', 'custom_driver', 'engine_loop', 'footprint_study', 'items',
                'lap_search', 'rollback']
  test('example_' + name, executable(name, name + '.c', dependencies: example_deps), timeout: 300)
endforeach

train = executable('train', 'train.c',
                   dependencies: [example_deps, dependency('openmp', required: false)])
test('example_train', train, args: ['8', '2'], env: {'OMP_NUM_THREADS': '1'}, timeout: 300)

mpi = dependency('ompi-c', required: false)
mpirun = find_program('mpirun', required: false)
if mpi.found() and mpirun.found()
  mpi_sweep = executable('mpi_sweep', 'mpi_sweep.c', dependencies: [example_deps, mpi])
  test('example_mpi_sweep', find_program('../tests/examples/mpi_sweep.sh'),
       args: [mpirun.full_path(), mpi_sweep], timeout: 300)
else
  test('example_mpi_sweep', python, args: skip_args)
endif
