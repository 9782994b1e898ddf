library_sources += files(
  'fields.c',
  'footprint.c',
  'land.c',
  'surface.c',
)
