support_sources += files('rig.c')
test_files += {
  'bike_contact_bikes': files('test_contact_bikes.c'),
  'bike_contact_ground': files('test_contact_ground.c'),
  'bike_handling': files('test_handling.c'),
  'bike_on_land': files('test_on_land.c'),
  'bike_on_water': files('test_on_water.c'),
}
