library_sources += files(
  'columns.c',
  'course.c',
  'observation.c',
  'self.c',
)
kernel_sources += files('rivals_kernel.c')
