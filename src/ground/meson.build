library_sources += files(
  'grid.c',
  'ground.c',
  'props.c',
  'query.c',
  'shapes.c',
  'soup.c',
  'tree.c',
)
kernel_sources += files('drop_kernel.c', 'ray_kernel.c', 'volume_kernel.c')
