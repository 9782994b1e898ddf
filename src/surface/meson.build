library_sources += files(
  'fields.c',
  'floats.c',
  'footprint.c',
  'land.c',
  'moving.c',
  'platforms.c',
  'surface.c',
)
