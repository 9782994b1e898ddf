foreach file : run_command('find', meson.current_source_dir(), '-name', '*.c', check: true).stdout().split()
  example = executable(fs.stem(file), file, dependencies: [hoversim_static_dep, libm],
                       c_args: exact_maths)
  test('example_' + fs.stem(file), example, timeout: 120)
endforeach
