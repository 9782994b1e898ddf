project('hoversim', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

fs = import('fs')
cc = meson.get_compiler('c')
cjson = dependency('libcjson', version: '>= 1.7.15')
xxhash = dependency('libxxhash', version: '>= 0.8').partial_dependency(compile_args: true,
                                                                       includes: true)
libm = cc.find_library('m', required: false)
threads = dependency('threads')
public_includes = include_directories('include')

subdir('src')

if tool_sources.length() > 0
  tool = executable('hoversim', tool_sources, dependencies: [hoversim_static_dep, tool_deps],
                    c_args: strict_warnings)
endif

cmocka = dependency('cmocka')
subdir('tests')
subdir('examples')
subdir('bench')
