library_sources += files(
  'block.c',
  'frame.c',
  'grid.c',
  'sea.c',
  'sea_def.c',
  'shore.c',
  'spectrum.c',
  'splashes.c',
  'trail.c',
  'water.c',
  'weather.c',
)
kernel_sources += files('height_kernel.c', 'layout_kernel.c', 'slope_kernel.c')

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
