#include "support/support.h"

#include "math/random.h"

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s: wanted %.9g to %.9g, found %.9g\n", name, low, high, value);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("wanted \"%s\" in \"%s\"\n", part, text ? text : "");
    _fail(file, line);
}

static Path path_under(const char *variable, const char *relative)
{
    const char *folder = getenv(variable);
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder ? folder : ".", relative);
    return path;
}

Path data_path(const char *relative)
{
    const char *folder = getenv("HSIM_TEST_DATA");
    if (!folder || !*folder) {
        print_message("HSIM_TEST_DATA is not set\n");
        skip();
    }
    return path_under("HSIM_TEST_DATA", relative);
}

Path source_path(const char *relative)
{
    return path_under("HSIM_SOURCE_DIR", relative);
}

Path build_path(const char *relative)
{
    return path_under("HSIM_BUILD_DIR", relative);
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_msg("cannot open %s", path);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(length + 1, 1);
    assert_int_equal(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

HsimTrack *make_track(const HsimTrackDef *def)
{
    HsimError error;
    HsimTrack *track = hsim_track_create(def, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

HsimTrack *make_builtin(const char *name)
{
    HsimError error;
    HsimTrack *track = hsim_track_builtin(name, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

HsimWorld *make_world(const HsimWorldDef *def)
{
    HsimError error;
    HsimWorld *world = hsim_world_create(def, &error);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

HsimBikeId add_bike(HsimWorld *world, const HsimBikeDef *def)
{
    HsimError error;
    const HsimBikeId bike = hsim_bike_add(world, def, &error);
    if (!bike)
        fail_msg("%s", error.message);
    return bike;
}

HsimBikeState state_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimBikeState state;
    assert_ok(hsim_bike_get_state(world, bike, &state));
    return state;
}

uint32_t count_events(const HsimWorld *world, HsimEventKind kind)
{
    const HsimEvents events = hsim_world_events(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < events.count; i++)
        count += events.items[i].kind == kind;
    return count;
}

void start_mixed_race(HsimWorld *world, uint32_t laps)
{
    HsimWorldDef world_def;
    assert_ok(hsim_world_get_def(world, &world_def));
    for (uint32_t i = hsim_world_bikes(world, NULL, 0); i < world_def.max_bikes; i++) {
        const HsimBikeDef def = hsim_bike_def((HsimBikeClass)(i % HSIM_BIKE_CLASS_COUNT));
        const HsimAiLevel level = (HsimAiLevel)(i % HSIM_AI_LEVEL_COUNT);
        assert_ok(hsim_bike_auto_play(world, add_bike(world, &def), level));
    }
    HsimRaceDef race = hsim_race_def();
    race.laps = laps;
    assert_ok(hsim_race_start(world, &race, NULL));
}

float random_between(Random *random, float low, float high)
{
    return lerp_f(low, high, random_share(random->seed, random->draws++));
}

uint32_t random_below(Random *random, uint32_t count)
{
    return (uint32_t)(random_bits(random->seed, random->draws++) % count);
}

/* Each allocation is preceded by its size. */
typedef union Receipt {
    size_t size;
    max_align_t alignment;
} Receipt;

static void *ledger_allocate(void *context, size_t size)
{
    CountingAllocator *counter = context;
    Receipt *receipt =
        ++counter->allocations == counter->fail_at ? NULL : malloc(sizeof *receipt + size);
    if (!receipt)
        return NULL;
    receipt->size = size;
    counter->live++;
    counter->live_bytes += size;
    if (counter->live_bytes > counter->peak_bytes)
        counter->peak_bytes = counter->live_bytes;
    return memset(receipt + 1, counter->fill, size);
}

static void ledger_release(void *context, void *memory)
{
    CountingAllocator *counter = context;
    Receipt *receipt = (Receipt *)memory - 1;
    counter->live--;
    counter->live_bytes -= receipt->size;
    free(receipt);
}

HsimAllocator counting_allocator(CountingAllocator *counter)
{
    return (HsimAllocator){ledger_allocate, ledger_release, counter};
}
