project('xxhash', version: '0.8.1', license: 'BSD-2-Clause')

# The header alone, inlined wherever it is used.
meson.override_dependency('libxxhash', declare_dependency(
  compile_args: '-DXXH_INLINE_ALL=',
  include_directories: include_directories('.', is_system: true)))
