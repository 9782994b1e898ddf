library_sources += files(
  'actions.c',
  'def.c',
  'draws.c',
  'env.c',
  'episode.c',
  'observe.c',
  'record.c',
  'region.c',
  'save.c',
  'step.c',
)
kernel_sources += files('rows_kernel.c')
