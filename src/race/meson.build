library_sources += files(
  'fields.c',
  'follow.c',
  'gates.c',
  'grid.c',
  'race.c',
  'rescue.c',
  'standings.c',
)
