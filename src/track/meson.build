library_sources += files(
  'hash.c',
  'pack.c',
  'track.c',
  'track_def.c',
)
