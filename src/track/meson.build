library_sources += files(
  'hash.c',
  'pack.c',
  'placement_def.c',
  'track.c',
  'track_def.c',
)
