# Each folder adds to these. A kernel is compiled once for each vector unit.
library_sources = []
kernel_sources = []
tool_sources = []
tool_deps = []

foreach layer : ['base', 'math', 'schema', 'events', 'water', 'ground', 'surface', 'course',
                 'collision', 'route', 'track', 'bike', 'formats', 'generate', 'race', 'ai',
                 'observation', 'snapshot', 'render', 'world', 'replay', 'env', 'cli']
  subdir(layer)
endforeach

private_includes = include_directories('.')
strict_warnings = ['-Wconversion', '-Wdouble-promotion', '-Wshadow', '-Wstrict-prototypes',
                   '-Wmissing-prototypes', '-Wvla']
if host_machine.system() == 'windows'
  strict_warnings += '-Wno-float-conversion' # MinGW's isfinite() and isnan() draw it.
endif
if cc.get_id() == 'clang-cl'
  # Microsoft's headers call much of standard C unsafe, and its ABI makes every enum signed.
  strict_warnings += ['-D_CRT_SECURE_NO_WARNINGS', '-Wno-sign-conversion']
endif
# clang-cl ignores gcc's options unless they have this prefix.
gcc_option_prefix = cc.get_id() == 'clang-cl' ? '/clang:' : ''
# These follow a host's own flags on the command line, and so undo them.
exact_maths = ['-DHSIM_EXACT_FLAGS']
foreach flag : ['-fno-fast-math', '-ffp-contract=off', '-fno-math-errno']
  exact_maths += gcc_option_prefix + flag
endforeach
if cc.get_id().startswith('clang')
  exact_maths += cc.get_supported_arguments('-Wno-overriding-t-option', '-Wno-overriding-option')
endif
# Before 13, gcc's vectoriser can fuse what looks like a complex product, whatever it is told.
if cc.get_id() == 'gcc' and cc.version().version_compare('< 13')
  if host_machine.cpu_family() == 'x86_64'
    exact_maths += ['-mno-fma', '-mno-fma4', '-mno-avx512f']
  elif cc.get_define('__ARM_FEATURE_COMPLEX') != '' or not standalone
    exact_maths += '-fno-tree-vectorize'
  endif
endif
# Link-time inlining could carry the library's arithmetic into a host's function, under its flags.
library_args = strict_warnings + exact_maths + (standalone ? [] : ['-fno-lto'])
library_args += get_option('assertions') ? ['-DHSIM_ASSERTIONS'] : []
library_args += get_option('b_sanitize') == 'none' ? [] : ['-DSANITIZED']

# Name: lanes, then flags.
vector_units = {'scalar': [1, []]} + {
  'x86_64': {
    'sse2': [4, []],
    'avx2': [8, ['-mavx2']],
    'avx512': [16, ['-mavx512f', '-mavx512dq', '-mavx512vl']],
  },
  'aarch64': {'neon': [4, []]},
  'wasm32': {'wasm': [4, ['-msimd128']]},
}.get(host_machine.cpu_family(), {})

kernels = []
foreach unit, setup : vector_units
  kernels += static_library('kernels_' + unit, kernel_sources,
    c_args: [library_args, setup[1], '-DKERNEL_UNIT=' + unit, '-DLANE_COUNT=@0@'.format(setup[0])],
    include_directories: [public_includes, private_includes],
    dependencies: xxhash,
    gnu_symbol_visibility: 'hidden',
    pic: not wasi,
  )
endforeach

library_settings = {
  'include_directories': [public_includes, private_includes],
  'dependencies': [cjson, libm, threads],
  'link_whole': kernels,
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}
hoversim_static = static_library('hoversim', library_sources, c_args: library_args, pic: not wasi,
                                 kwargs: library_settings)
for_hosts = {
  'include_directories': public_includes,
  'variables': {'shaderdir': meson.current_build_dir() / 'render'},
}
hoversim_static_dep = declare_dependency(link_with: hoversim_static, kwargs: for_hosts)

if host_machine.system() == 'windows'
  # Objects that export their functions would make a host's program export them too.
  hoversim_shared = shared_library('hoversim', library_sources,
                                   c_args: [library_args, '-DHSIM_BUILDING_DLL'],
                                   link_args: cc.get_id() == 'gcc' ? '-static-libgcc' : [],
                                   version: meson.project_version(), kwargs: library_settings)
elif not wasi
  hoversim_shared = shared_library('hoversim',
                                   objects: hoversim_static.extract_all_objects(recursive: false),
                                   version: meson.project_version(), kwargs: library_settings)
endif
