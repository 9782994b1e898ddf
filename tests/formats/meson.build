support_sources += files('loading.c', 'models.c')
test_files += {
  'formats_assets': files('test_assets.c'),
  'formats_bundle': files('test_bundle.c'),
  'formats_files': files('test_files.c'),
  'formats_gltf': files('test_gltf.c'),
  'formats_gltf_files': files('test_gltf_files.c'),
  'formats_gltf_markers': files('test_gltf_markers.c'),
  'formats_json': files('test_json.c'),
  'formats_keys': files('test_keys.c'),
  'formats_memory_files': files('test_memory_files.c'),
  'formats_platforms': files('test_platforms.c'),
  'formats_prop_lines': files('test_prop_lines.c'),
  'formats_real_files': files('test_real_files.c'),
  'formats_runtime': files('test_runtime.c'),
  'formats_script': files('test_script.c'),
  'formats_spec': files('test_spec.c'),
}
