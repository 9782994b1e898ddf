/* Bike files, whose def a world must accept and be able to step. */
#include "fuzz/fuzz.h"

static void ride_briefly(const HsimBikeDef *def)
{
    HsimWorldDef world_def = hsim_world_def();
    world_def.max_bikes = 1;
    HsimWorld *world = make_world(&world_def);
    const HsimControlIntent intent = {
        .throttle = 1, .pitch = -0.5f, .host_buttons = HSIM_BUTTON_TRICK};
    require(hsim_bike_set_intent(world, add_bike(world, def), &intent) == HSIM_OK);
    require(hsim_world_step(world, 8) == HSIM_OK);
    hsim_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = size % 2;
    HsimError error = {0};
    HsimBikeFile *file = hsim_bike_file_parse(data, size, &options, &error);
    require(accepted(error.status, &error) == (file != NULL));
    if (file)
        ride_briefly(&hsim_bike_file_info(file)->def);
    hsim_bike_file_destroy(file);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    return mutate_json(data, size, capacity, &(Random){.seed = seed});
}
