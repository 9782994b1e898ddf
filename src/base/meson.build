library_sources += files(
  'check.c',
  'error.c',
  'event_log.c',
  'fields.c',
  'memory.c',
  'pose.c',
  'precise.c',
  'simd.c',
  'text_mode.c',
  'version.c',
)
kernel_sources += files('hash_kernel.c')
