library_sources += files(
  'fan.c',
  'fields.c',
  'floats.c',
  'footprint.c',
  'land.c',
  'moving.c',
  'platforms.c',
  'probe_order.c',
  'surface.c',
  'water_cast.c',
)
