support_sources += files('loading.c', 'models.c')
test_files += {
  'formats_bundle': files('test_bundle.c'),
  'formats_files': files('test_files.c'),
  'formats_glb': files('test_glb.c'),
  'formats_json': files('test_json.c'),
  'formats_real_files': files('test_real_files.c'),
  'formats_runtime': files('test_runtime.c'),
  'formats_script': files('test_script.c'),
  'formats_spec': files('test_spec.c'),
}
