library_sources += files(
  'fields.c',
  'gates.c',
  'grid.c',
  'race.c',
  'rescue.c',
  'standings.c',
)
