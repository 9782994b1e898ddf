library_sources += files(
  'arena.c',
  'cpu.c',
  'error.c',
  'json_writer.c',
  'memory.c',
  'number_text.c',
  'simd.c',
  'text_mode.c',
  'utf8.c',
  'version.c',
)
kernel_sources += files('exact_kernel.c', 'hash_kernel.c')
