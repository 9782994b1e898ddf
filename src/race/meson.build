library_sources += files(
  'correction.c',
  'cursor.c',
  'entry.c',
  'fields.c',
  'gates.c',
  'grid.c',
  'progress.c',
  'race.c',
  'respawn.c',
  'standings.c',
  'trouble.c',
)
