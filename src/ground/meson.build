library_sources += files(
  'bvh_build.c',
  'bvh_grid.c',
  'circle_grid.c',
  'ground.c',
  'placement.c',
  'props.c',
  'query.c',
  'rigid.c',
  'shapes.c',
  'solid_def.c',
  'soup.c',
  'top_grid.c',
  'uniform_grid.c',
)
kernel_sources += files('fan_kernel.c')
kernel_sources += files('ray_kernel.c', 'sphere_kernel.c', 'vertical_ray_kernel.c',
                        'volume_kernel.c')
