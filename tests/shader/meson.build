egl = dependency('egl', required: false)
gles = dependency('glesv2', required: false)
glslang = find_program('glslangValidator', required: false)

if glslang.found()
  test('shader_validates', find_program('validate.sh'), args: [glslang.full_path(), water_shader])
else
  test('shader_validates', python, args: skip_args)
endif

if egl.found() and gles.found()
  # The height kernel and the shader once more, from a header in which one constant is changed.
  altered_constants = custom_target('altered_constants',
    input: water_constants,
    output: 'altered_constants.h',
    command: ['sed', 's/WAKE_CAP_START_M 0.6f/WAKE_CAP_START_M 0.01f/', '@INPUT@'],
    capture: true,
  )
  altered_shader = custom_target('altered_shader',
    input: [shader_sources, altered_constants],
    output: 'altered_water.glsl',
    command: [generate_shader, '@OUTPUT@', '@INPUT@'],
  )
  test('shader',
    executable('test_shader', 'test_shader.c', 'gpu.c', 'altered_kernel.c', altered_constants,
               c_args: exact_maths, link_with: support, dependencies: [test_deps, egl, gles],
               include_directories: [test_includes, private_includes]),
    args: [water_shader, altered_shader],
    # Mesa keeps what it allocates, which is no leak of ours.
    env: {'EGL_PLATFORM': 'surfaceless', 'ASAN_OPTIONS': 'detect_leaks=0'},
    timeout: 300,
  )
else
  test('shader', python, args: skip_args)
endif
