# On x86 the scenes also run with traps on, which clang's spare vector lanes would spring.
traps = host_machine.cpu_family() == 'x86_64' ? cc.get_supported_arguments('-ftrapping-math') : []
# This needs no cmocka, so the matrix can build it for any platform, and inside any host.
golden = executable('golden', 'host_mode.c', 'main.c', 'moving.c', 'sampling.c', 'scenes.c', 'stage.c',
                    c_args: [exact_maths, traps], dependencies: [hoversim_static_dep, libm],
                    include_directories: private_includes,
                    build_by_default: not get_option('tests').disabled())
golden_folder = meson.current_source_dir()
