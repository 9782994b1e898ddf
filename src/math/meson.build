library_sources += files(
  'pose.c',
  'precise.c',
)
