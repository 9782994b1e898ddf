library_sources += files(
  'fields.c',
  'wire.c',
)
