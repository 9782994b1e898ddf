test_files += {
  'math_lanes': files('test_lanes.c'),
  'math_scalar': files('test_scalar.c'),
}

lane_checks = []
foreach unit, setup : vector_units
  lane_checks += static_library('lane_checks_' + unit, 'lane_checks.c',
    c_args: [exact_maths, setup[1], '-DKERNEL_UNIT=' + unit, '-DLANE_COUNT=@0@'.format(setup[0])],
    include_directories: [public_includes, private_includes, test_includes],
    dependencies: cmocka,
  )
endforeach
test_libraries += {'math_lanes': lane_checks}
