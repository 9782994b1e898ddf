library_sources += files(
  'columns.c',
  'course.c',
  'observation.c',
  'rivals.c',
  'self.c',
)
