project('cjson', 'c', version: '1.7.19', license: 'MIT',
        default_options: ['warning_level=0', 'werror=false'])

# This copy ends up inside libhoversim, so its functions are renamed and hidden: a host's own cJSON,
# with its hooks and its global error, stays apart from it.
private_names = ['-DCJSON_HIDE_SYMBOLS']
foreach line : import('fs').read('cJSON.h').split('\n')
  if line.startswith('CJSON_PUBLIC(')
    name = line.split(')')[1].split('(')[0].strip()
    private_names += '-D@0@=hsim_@0@'.format(name)
  endif
endforeach

# clang-cl ignores gcc's options unless they have this prefix.
prefix = meson.get_compiler('c').get_id() == 'clang-cl' ? '/clang:' : ''
cjson = static_library('cjson', 'cJSON.c',
                       c_args: [private_names, prefix + '-fno-fast-math',
                                prefix + '-ffp-contract=off'],
                       gnu_symbol_visibility: 'hidden', pic: host_machine.system() != 'wasi')

meson.override_dependency('libcjson', declare_dependency(
  link_with: cjson, compile_args: private_names,
  include_directories: include_directories('.', is_system: true)))
