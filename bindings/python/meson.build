# pip builds this, by way of pyproject.toml. The extension module holds the whole library.
python = import('python').find_installation(pure: false, modules: ['cffi'])
package = python.get_install_dir() / 'hoversim'

generated = custom_target('declarations',
  input: 'native/pool.h',
  output: ['_native.c', 'structs.py'],
  depfile: 'declarations.d',
  depend_files: files('generate/declarations.py', 'generate/python_types.py'),
  command: [python, '-B', files('generate/main.py'), '@INPUT@',
            meson.project_source_root() / 'include', '@OUTPUT@', '@DEPFILE@', cc.cmd_array()],
  install: true,
  install_dir: [false, package],
  install_tag: [false, 'python-runtime'],
)

# A cJSON that is not inside the library travels beside it, so that the wheel runs without it.
rpath = ''
cjson_folder = cjson.get_variable('libdir', default_value: '')
if host_machine.system() == 'linux' and fs.exists(cjson_folder / 'libcjson.so.1')
  install_data(cjson_folder / 'libcjson.so.1', install_dir: package, install_tag: 'python-runtime',
               follow_symlinks: true)
  rpath = '$ORIGIN'
endif

# The generated functions only pass arguments on, and optimising them would take longer than it saves.
python.extension_module('_native', generated[0], 'native/pool.c',
  include_directories: 'native',
  dependencies: hoversim_static_dep,
  build_rpath: rpath,
  install_rpath: rpath,
  override_options: ['optimization=1', 'warning_level=1'],
  limited_api: '3.10',
  subdir: 'hoversim',
  install: true,
  install_tag: 'python-runtime',
)

install_subdir('hoversim', install_dir: python.get_install_dir(), install_tag: 'python-runtime',
               exclude_directories: '__pycache__')

# The tests compare Python's results with this program's.
executable('hashes', 'tests/hashes.c', dependencies: hoversim_static_dep, c_args: strict_warnings,
           build_by_default: false)
