project('cmocka', 'c', version: '1.1.5', license: 'Apache-2.0',
        default_options: ['c_std=gnu11', 'warning_level=0', 'werror=false'])

cmocka = static_library('cmocka', 'src/cmocka.c', include_directories: 'include',
                        c_args: ['-DHAVE_INTTYPES_H', '-DHAVE_SIGNAL_H', '-DHAVE_STRINGS_H',
                                 '-DHAVE_SIGLONGJMP', '-DHAVE_STRSIGNAL',
                                 '-DHAVE_GCC_THREAD_LOCAL_STORAGE'])

meson.override_dependency('cmocka', declare_dependency(
  link_with: cmocka, include_directories: include_directories('include', is_system: true)))
