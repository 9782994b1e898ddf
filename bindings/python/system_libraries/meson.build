# In a conda environment, pkg-config and the compiler do not see the system's libraries. Those are
# still better than a download, so the system's own pkg-config is asked for them. Only the one header
# of each is used, because the rest of its folder would clash with the compiler's own C library.
system_pkg_config = find_program('/usr/bin/pkg-config', required: false)

foreach name, header : {'libcjson': 'cjson/cJSON.h', 'libxxhash': 'xxhash.h'}
  if dependency(name, required: false).found() or not system_pkg_config.found()
    continue
  endif
  answers = []
  foreach question : ['--modversion', '--variable=includedir', '--variable=libdir']
    answers += run_command(system_pkg_config, question, name, check: false).stdout().strip()
  endforeach
  library = answers[2] / name + '.so'
  if fs.exists(answers[1] / header) and fs.exists(library)
    configure_file(input: answers[1] / header, output: fs.name(header), copy: true)
    meson.override_dependency(name, declare_dependency(
      version: answers[0],
      include_directories: include_directories('.', is_system: true),
      link_args: library,
      variables: {'libdir': answers[2]},
    ))
  endif
endforeach
