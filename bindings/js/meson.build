# The whole library as a reactor: a module with no main(), which exports each HSIM_API function.
executable('hoversim',
  name_suffix: 'wasm',
  build_by_default: false,
  link_whole: hoversim_static,
  link_args: ['-mexec-model=reactor', '-Wl,--export-dynamic', '-Wl,--export=malloc',
              '-Wl,--export=free', '-Wl,--strip-all', '-Wl,--compress-relocations'],
)
