tool_sources += files(
  'main.c',
  'commands/check.c',
  'commands/diff.c',
  'commands/diff_report.c',
  'commands/export.c',
  'commands/generate.c',
  'commands/playback.c',
  'commands/race.c',
  'commands/rerecord.c',
  'commands/sample.c',
  'commands/show.c',
  'commands/sweep.c',
  'commands/verify.c',
  'io/console.c',
  'io/glb_file.c',
  'io/indexed_mesh.c',
  'io/input_file.c',
  'io/interrupt.c',
  'io/json_line.c',
  'io/output_file.c',
  'io/progress.c',
  host_machine.system() == 'windows' ? 'io/system_windows.c' : 'io/system_posix.c',
  'options/bike_choices.c',
  'options/options.c',
  'options/world_settings.c',
  'plot/history.c',
  'plot/land.c',
  'plot/map.c',
  'plot/moving.c',
  'plot/paths.c',
  'plot/plot.c',
  'plot/standings.c',
  'plot/svg.c',
  'plot/timeline.c',
  'run/parallel.c',
  'run/race_run.c',
  'run/results.c',
  'run/trace.c',
)

# Meson finds OpenMP wherever the compiler accepts it, even if its runtime is missing.
openmp = dependency('openmp', required: false)
if openmp.found() and cc.links('#include <omp.h>\nint main(void) { return omp_get_max_threads(); }',
                               dependencies: openmp, name: 'OpenMP')
  tool_deps += openmp
endif
tool_deps += [libm, declare_dependency(include_directories: include_directories('..'))]
