library_sources += files(
  'builtin.c',
  'bundle.c',
  'file.c',
  'glb.c',
  'gltf.c',
  'gltf_accessor.c',
  'json_fault.c',
  'json_keys.c',
  'json_parse.c',
  'json_values.c',
  'load.c',
  'model_file.c',
  'runtime.c',
  'runtime_names.c',
  'runtime_sea.c',
  'runtime_solids.c',
  'script.c',
  'spec.c',
  'spline.c',
  'values.c',
)

# The first track is the default.
library_sources += custom_target('builtin_tracks',
  input: ['tracks/lagoon.json', 'tracks/open-sea.json', 'tracks/harbour.json'],
  output: 'builtin_tracks.c',
  command: [find_program('embed.py'), '@OUTPUT@', '@INPUT@'],
)
