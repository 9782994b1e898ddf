library_sources += files(
  'water_block.c',
  'water_grid.c',
  'water_trim.c',
  'water_view.c',
)

generate_shader = find_program('shader/generate.py')
shader_sources = files('shader/hoversim_water.glsl.in', '../../include/hoversim/sea.h')
water_constants = files('../water/constants.h')
water_shader = custom_target('water_shader',
  input: [shader_sources, water_constants],
  output: 'hoversim_water.glsl',
  command: [generate_shader, '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: get_option('datadir') / 'hoversim',
)
