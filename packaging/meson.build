# How other builds find the library: as a subproject, through pkg-config and through CMake.
install_subdir(meson.project_source_root() / 'include', strip_directory: true,
               install_dir: get_option('includedir'))

if wasi
  meson.override_dependency('hoversim', hoversim_static_dep)
  subdir_done()
endif

# A host that names neither kind gets the one that is offered first.
by_kind = {
  'static': hoversim_static_dep,
  'shared': declare_dependency(link_with: hoversim_shared, kwargs: for_hosts),
}
static_first = get_option('default_library') == 'static'
foreach kind : static_first ? ['static', 'shared'] : ['shared', 'static']
  meson.override_dependency('hoversim', by_kind[kind], static: kind == 'static')
endforeach

# The wrap's cJSON is a private copy inside the library; a system's is left for the host to link.
system_cjson = cjson.type_name() != 'internal'

shader_folder = get_option('datadir') / 'hoversim'

import('pkgconfig').generate(
  name: 'hoversim',
  description: 'Deterministic simulation of hoverbikes racing over waves, wakes and land',
  libraries: hoversim_shared,
  libraries_private: [libm, threads],
  requires_private: system_cjson ? ['libcjson'] : [],
  variables: {'shaderdir': '${prefix}' / shader_folder},
  uninstalled_variables: for_hosts['variables'],
)

# In `meson devenv`, a plain `cc host.c -lhoversim` finds the header and the library too.
if standalone
  meson.add_devenv({'CPATH': meson.project_source_root() / 'include',
                    'LIBRARY_PATH': fs.parent(hoversim_shared.full_path())}, method: 'prepend')
endif

cmake_folder = get_option('libdir') / 'cmake' / 'hoversim'
up_to_prefix = []
foreach _ : cmake_folder.split('/')
  up_to_prefix += '..'
endforeach
cmake_values = {
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'PREFIX': fs.is_absolute(cmake_folder) ? get_option('prefix')
                                         : '${CMAKE_CURRENT_LIST_DIR}' / '/'.join(up_to_prefix),
  'INCLUDEDIR': get_option('includedir'),
  'SHADERDIR': shader_folder,
  'LIBDIR': get_option('libdir'),
  'SHARED': get_option(host_machine.system() == 'windows' ? 'bindir' : 'libdir') /
            fs.name(hoversim_shared.full_path()),
  'IMPORT_LIBRARY': cc.get_id() == 'clang-cl' ? 'hoversim.lib' : 'libhoversim.dll.a',
  'SYSTEM_CJSON': system_cjson.to_int(),
}
foreach name : ['hoversim-config.cmake', 'hoversim-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values, format: 'cmake@',
                 install_dir: cmake_folder)
endforeach
