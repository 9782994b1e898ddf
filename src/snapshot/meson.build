library_sources += files(
  'diff.c',
  'dump.c',
  'field_text.c',
  'layout.c',
  'layout1/bikes.c',
  'layout1/layout.c',
  'layout1/race.c',
  'layout1/wakes.c',
  'migrate.c',
  'packed_bike.c',
  'save.c',
  'state.c',
  'validate.c',
)
kernel_sources += files('validate_kernel.c')
