foreach file : run_command('find', meson.current_source_dir(), '-name', '*.c', check: true).stdout().split()
  if file.endswith('_kernel.c')
    kernel_sources += files(file)
  else
    library_sources += files(file)
  endif
endforeach

generate_shader = find_program('shader/generate.py')
shader_sources = files('shader/hoversim_water.glsl.in', '../../include/hoversim/sea.h')
water_constants = files('constants.h')
water_shader = custom_target('water_shader',
  input: [shader_sources, water_constants],
  output: 'hoversim_water.glsl',
  command: [generate_shader, '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: get_option('datadir') / 'hoversim',
)
