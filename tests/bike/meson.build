support_sources += files('ride_fixture.c')
test_files += {
  'bike_handling': files('test_handling.c'),
  'bike_on_land': files('test_on_land.c'),
  'bike_on_water': files('test_on_water.c'),
}
