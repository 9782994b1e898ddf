# The baseline is built for the machine that builds it.
if meson.is_cross_build()
  subdir_done()
endif

reference = files('../tests/reference/baseline.c')
bench_includes = [public_includes, include_directories('../tests')]
native = cc.get_supported_arguments('-march=native', '-mprefer-vector-width=512')

# These flags stay off the link line, where -ffast-math would turn on flush-to-zero for everyone.
fastmath_args = ['-ffast-math', '-ffp-contract=fast', '-DREF_FASTMATH']
fastmath_args += native
if cc.get_id() == 'clang'
  fastmath_args += cc.get_supported_arguments('-fveclib=libmvec')
endif

baselines = []
foreach name, setup : {'plain': ['2', []], 'fastmath': ['3', fastmath_args]}
  baselines += static_library(name, reference,
    c_args: setup[1],
    include_directories: bench_includes,
    override_options: ['optimization=' + setup[0]],
    pic: true,
    build_by_default: false,
  )
endforeach

# These must also compile against older releases, for against.py.
row_sources = files('agents.c', 'bench.c', 'floats.c', 'rows.c', 'scene.c', 'terrain.c', 'work.c')
bench_sources = row_sources + files('baselines.c', 'calls.c', 'fixtures.c', 'main.c', 'measure.c',
                                    'report.c', 'survey.c')
bench_args = ['-D_XOPEN_SOURCE=700', '-DHAVE_BASELINES']
embree = cc.find_library('embree3', required: false)
if embree.found() and cc.has_header('embree3/rtcore.h')
  bench_sources += files('embree.c')
  bench_args += '-DHAVE_EMBREE'
  if cc.get_define('__AVX512F__', args: native) != ''
    bench_args += '-DHAVE_AVX512'
  endif
endif

executable('bench', bench_sources,
  c_args: [strict_warnings, bench_args],
  include_directories: bench_includes,
  link_with: baselines,
  dependencies: [hoversim_static_dep, embree, libm, threads],
  build_by_default: false,
)

# against.py compiles this by itself. It is listed here so that lint checks it.
executable('worker', row_sources, 'worker.c',
  c_args: [strict_warnings, '-D_XOPEN_SOURCE=700'],
  dependencies: [hoversim_static_dep, libm, threads],
  build_by_default: false,
)
