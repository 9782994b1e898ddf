library_sources += files(
  'arena.c',
  'error.c',
  'memory.c',
  'simd.c',
  'text_mode.c',
  'version.c',
)
kernel_sources += files('hash_kernel.c')
