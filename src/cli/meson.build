tool_sources += files(
  'main.c',
  'check.c', 'diff.c', 'race.c', 'sample.c', 'show.c', 'sweep.c', 'verify.c',
  'cli.c', 'document.c', 'findings.c', 'heat.c', 'json.c', 'options.c', 'output.c', 'progress.c',
  'results.c', 'setting.c', 'system.c', 'text.c', 'trace.c',
  'plot/history.c', 'plot/land.c', 'plot/map.c', 'plot/paths.c', 'plot/plot.c', 'plot/standings.c',
  'plot/svg.c', 'plot/timeline.c',
)
tool_deps += [cjson, libm, dependency('openmp', required: false)]
