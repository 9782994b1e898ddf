library_sources += files(
  'check.c',
  'pack.c',
  'track.c',
)
