library_sources += files(
  'centre_line.c',
  'features.c',
  'generate.c',
  'islands.c',
  'print.c',
  'sea_state.c',
)
