# Each folder adds to these: shared helpers, and one cmocka program for each test file.
support_sources = files('support/support.c')
test_files = {}
# Libraries that only one of those programs needs.
test_libraries = {}

test_includes = include_directories('.')
test_env = environment({
  'HSIM_TEST_DATA': get_option('test_data'),
  'HSIM_SOURCE_DIR': meson.project_source_root(),
  'HSIM_BUILD_DIR': meson.project_build_root(),
})

# A test whose tools are missing runs this, and so is counted as skipped.
python = find_program('python3')
skip_args = ['-c', 'raise SystemExit(77)']

foreach folder : ['reference', 'base', 'math', 'events', 'water', 'ground', 'surface', 'route', 'collision', 'track',
                  'bike', 'formats', 'generate', 'race', 'ai', 'observation', 'snapshot', 'world', 'replay', 'env', 'cli', 'platform']
  subdir(folder)
endforeach

test_deps = [hoversim_static_dep, cmocka, cjson, libm, threads]
support = static_library('test_support', support_sources, c_args: exact_maths,
                         dependencies: test_deps,
                         include_directories: [test_includes, private_includes])

foreach name, sources : test_files
  program = executable('test_' + name, sources, c_args: exact_maths,
                       link_with: [test_libraries.get(name, []), support],
                       dependencies: test_deps,
                       include_directories: [test_includes, private_includes])
  test(name, program, env: test_env, depends: tool, timeout: 300)
endforeach

subdir('shader')
subdir('fuzz')
