# Each folder adds to these. A kernel is compiled once for each vector unit.
library_sources = []
kernel_sources = []
tool_sources = []
tool_deps = []

foreach layer : ['base', 'water', 'ground', 'surface', 'track', 'bike', 'formats', 'race', 'world',
                 'replay', 'cli']
  subdir(layer)
endforeach

private_includes = include_directories('.')
strict_warnings = ['-Wconversion', '-Wdouble-promotion', '-Wshadow', '-Wstrict-prototypes',
                   '-Wmissing-prototypes', '-Wvla']
exact_maths = ['-ffp-contract=off', '-fno-math-errno']
library_args = strict_warnings + exact_maths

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
    pic: true,
  )
endforeach

libraries = both_libraries('hoversim', library_sources,
  c_args: library_args,
  include_directories: [public_includes, private_includes],
  dependencies: [cjson, libm, threads],
  link_whole: kernels,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
)

hoversim_static_dep = declare_dependency(link_with: libraries.get_static_lib(),
                                         include_directories: public_includes)
