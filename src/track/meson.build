library_sources += files(
  'check.c',
  'hash.c',
  'pack.c',
  'track.c',
)
