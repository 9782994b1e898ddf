# On x86 the scenes also run with traps on. By default clang computes in unused vector lanes, which
# can raise an exception.
traps = host_machine.cpu_family() == 'x86_64' ? gcc_option_prefix + '-ftrapping-math' : []
# This needs no cmocka, so the matrix can build it for any platform, and inside any host.
golden = executable('golden', 'agents.c', 'host_mode.c', 'main.c', 'moving.c', 'sampling.c',
                    'scenes.c', 'stage.c',
                    c_args: [exact_maths, traps], dependencies: [hoversim_static_dep, libm],
                    include_directories: private_includes,
                    build_by_default: not get_option('tests').disabled())
golden_folder = meson.current_source_dir()
