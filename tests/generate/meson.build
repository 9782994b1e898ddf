test_files += {'generate': files('test_generate.c')}
