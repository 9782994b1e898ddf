foreach file : run_command('find', meson.current_source_dir(), '-name', '*.c', check: true).stdout().split()
  if fs.name(file).startswith('test_')
    test_files += {'world_' + fs.stem(file).substring(5): files(file)}
  else
    support_sources += files(file)
  endif
endforeach
