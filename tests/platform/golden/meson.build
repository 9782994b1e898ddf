# This needs no cmocka, so the matrix can build it for any platform, and inside any host.
golden = executable('golden', 'host_mode.c', 'main.c', 'sampling.c', 'scenes.c', 'stage.c',
                    c_args: exact_maths, dependencies: [hoversim_static_dep, libm],
                    include_directories: private_includes,
                    build_by_default: not get_option('tests').disabled())
golden_folder = meson.current_source_dir()
