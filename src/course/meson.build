library_sources += files(
  'course.c',
  'layout.c',
  'line_index.c',
  'notices.c',
  'lint.c',
)
