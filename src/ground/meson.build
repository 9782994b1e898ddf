foreach file : run_command('find', meson.current_source_dir(), '-name', '*.c', check: true).stdout().split()
  if file.endswith('_kernel.c')
    kernel_sources += files(file)
  else
    library_sources += files(file)
  endif
endforeach
