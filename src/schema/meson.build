library_sources += files(
  'check.c',
  'fields.c',
  'wire.c',
)
