test('golden_widths', golden, args: [golden_folder, 'widths'], protocol: 'tap', timeout: 300)

comma_locale = []
localedef = find_program('localedef', required: false)
if localedef.found() and fs.exists('/usr/share/i18n/locales/de_DE')
  comma_locale = custom_target('comma_locale', output: 'de_DE.ISO-8859-1', build_by_default: true,
                               command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'])
endif
test('golden_modes', golden, args: [golden_folder, 'modes'], protocol: 'tap', timeout: 300,
     env: {'LOCPATH': meson.current_build_dir()}, depends: comma_locale)

# These read ELF files and run what they compile.
if host_machine.system() != 'linux' or meson.is_cross_build()
  subdir_done()
endif

sanitize = get_option('b_sanitize') == 'none' ? [] : ['-fsanitize=' + get_option('b_sanitize')]
foreach name, args : {
  'abi': [files('test_abi.py'), cc.cmd_array()],
  'api_page': files('test_api_page.py'),
  'count_cases': files('test_count_cases.py'),
  'interface': [files('test_interface.py'), hoversim_shared, hoversim_static,
                get_option('assertions').to_string(), cc.cmd_array()],
  'schema': [files('test_schema.py'), cc.cmd_array()],
  'type_names': files('test_type_names.py'),
  'docs': [files('docs.py'), 'installed', meson.project_build_root(), sanitize],
}
  test('platform_' + name, python, args: ['-B', args], protocol: 'tap', timeout: 300,
       env: {'CC': ' '.join(cc.cmd_array())}, depends: [tool, hoversim_shared, water_shader])
endforeach
