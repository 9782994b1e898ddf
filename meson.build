project('hoversim', 'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2',
                    'pkgconfig.relocatable=true'],
)

fs = import('fs')
cc = meson.get_compiler('c')
if cc.get_id() == 'msvc'
  error('MSVC cannot compile the vector kernels: set CC=clang-cl, or use the DLL that MinGW builds')
endif
standalone = not meson.is_subproject()
# WASI has no shared libraries, no threads and so no tool.
wasi = host_machine.system() == 'wasi'

if get_option('python')
  subdir('bindings/python/system_libraries')
endif
cjson = dependency('libcjson', version: '>= 1.7.15')
xxhash = dependency('libxxhash', version: '>= 0.8').partial_dependency(compile_args: true,
                                                                       includes: true)
libm = cc.find_library('m', required: false)
threads = wasi ? declare_dependency() : dependency('threads')
public_includes = include_directories('include')

subdir('src')
if get_option('python')
  if meson.version().version_compare('>= 1.3')
    subdir('bindings/python')
    subdir_done()
  endif
  error('The Python package needs Meson 1.3 or later')
endif
subdir('packaging')

if wasi
  if standalone and fs.is_dir('bindings/js')
    subdir('bindings/js')
  endif
else
  tool = executable('hoversim', tool_sources, dependencies: [hoversim_static_dep, tool_deps],
                    c_args: [strict_warnings, exact_maths],
                    build_by_default: standalone, install: standalone)
  meson.override_find_program('hoversim', tool)
endif

if standalone
  install_man('docs/hoversim.1')
  subdir('tests/platform/golden')
endif

if standalone and not get_option('tests').disabled()
  cmocka = dependency('cmocka', required: get_option('tests'))
  if cmocka.found()
    subdir('tests')
    subdir('examples')
    subdir('bench')
  else
    warning('cmocka is missing, so there are no tests; -Dtests=enabled fetches it')
  endif
endif
