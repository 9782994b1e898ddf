# Only run.sh builds these, with a compiler that has libFuzzer.
fuzz_settings = {
  'c_args': exact_maths,
  'dependencies': test_deps,
  'include_directories': [test_includes, private_includes],
  'build_by_default': false,
}
fuzz_support = static_library('fuzz_support', 'exercise.c', 'mutate.c', 'scenes.c',
                              '../support/support.c',
                              '../formats/loading.c', '../formats/models.c', '../replay/flat_fields.c',
                              '../replay/scenario.c', kwargs: fuzz_settings)
fuzzers = [executable('seeds', 'seeds.c', link_with: fuzz_support, kwargs: fuzz_settings)]
foreach name : ['track', 'model', 'script', 'bike', 'save', 'replay', 'packed_bike']
  fuzzers += executable(name, name + '.c', link_with: fuzz_support, link_args: '-fsanitize=fuzzer',
                        kwargs: fuzz_settings)
endforeach
alias_target('fuzzers', fuzzers)
