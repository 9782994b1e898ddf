# These run the tool from a POSIX shell.
if meson.is_cross_build() or host_machine.system() == 'windows'
  subdir_done()
endif

support_sources += files('shell.c')
foreach name : ['usage', 'race', 'bikes', 'sample', 'check', 'replays', 'sweep', 'output', 'plot',
                'show_files', 'generate']
  test_files += {'cli_' + name: files('test_' + name + '.c')}
endforeach
test_files += {'cli_export': files('test_export.c')}
