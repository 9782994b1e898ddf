/* The frame loop of an engine, at an uneven frame rate with a stall in it. The simulation runs in
 * whole ticks, and each frame is drawn at a blend between the last two. Here "drawing" is a chart
 * of the water behind one bike, in text. */
#include <hoversim.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FRAMES 600
#define STALL_FRAME 250
#define COLUMNS 72
#define ROWS 20

typedef struct Frame {
    HsimWaterBlock block;         /* For the GPU: upload hsim_water_block_size() bytes of it. */
    float heights[ROWS][COLUMNS]; /* For a mesh made on the CPU. */
    HsimVec3 normals[ROWS][COLUMNS];
    HsimPose pose;
    HsimQuat rotation;
} Frame;

static HsimError error;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static double frame_time(uint32_t frame)
{
    return frame == STALL_FRAME ? 2.0 : 0.004 + 0.002 * (frame * 7 % 11);
}

/* Input is read once a tick, not once a frame, so that the frame rate cannot change the ride. */
static HsimControlIntent read_input(uint64_t tick)
{
    return (HsimControlIntent){.throttle = 1.0f, .steer = tick > 340 ? -0.45f : 0.0f};
}

static void prepare(Frame *frame, const HsimWorld *world, HsimBikeId bike, float blend)
{
    hsim_bike_get_blended_pose(world, bike, blend, &frame->pose);
    frame->rotation = hsim_pose_orientation(&frame->pose);
    require(hsim_water_fill_block(world, blend, &frame->block, &error) == HSIM_OK);
    const HsimVec3 at = frame->pose.position;
    const HsimGrid grid = {at.x - 34.0f, at.z + 2.0f, 0.6f, -1.4f, COLUMNS, ROWS};
    require(hsim_water_fill_grid(world, blend, &grid, frame->heights[0], frame->normals[0],
                                 &error) == HSIM_OK);
}

/* The darker the character, the steeper the water. */
static void draw(const Frame *frame)
{
    static const char SHADES[] = " .:-=+*#%@";
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t column = 0; column < COLUMNS; column++) {
            const HsimVec3 normal = frame->normals[row][column];
            putchar(SHADES[(size_t)fminf(hypotf(normal.x, normal.z) * 25.0f, 9.0f)]);
        }
        putchar('\n');
    }
}

int main(void)
{
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = hsim_world_create(&def, &error);
    require(world);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = hsim_bike_add(world, &racer, &error);
    /* The wind drops over five seconds. */
    const HsimSeaState calm = {
        .beaufort = 0, .swell_scale = 1, .chop_scale = 0.5f, .steepness = 0.44f};
    require(hsim_world_set_sea_state(world, &calm, 5.0f, &error) == HSIM_OK);

    static Frame frame;
    HsimClock clock = hsim_clock(def.tick_rate);
    uint32_t most_ticks = 0;
    for (uint32_t number = 0; number < FRAMES && hsim_world_tick(world) < 420; number++) {
        const uint32_t ticks = hsim_clock_advance(&clock, frame_time(number));
        for (uint32_t i = 0; i < ticks; i++) {
            const HsimControlIntent intent = read_input(hsim_world_tick(world));
            hsim_bike_set_intent(world, bike, &intent);
            hsim_world_step(world, 1);
        }
        prepare(&frame, world, bike, clock.blend);
        most_ticks = ticks > most_ticks ? ticks : most_ticks;
    }

    draw(&frame);
    printf("tick %" PRIu64 " at blend %.2f; the 2 s stall cost %" PRIu32
           " ticks; a block is %zu bytes\n",
           hsim_world_tick(world), (double)clock.blend, most_ticks, hsim_water_block_size(world));
    hsim_world_destroy(world);
    const bool has_wake = frame.block.trails[0].point_count == HSIM_TRAIL_POINTS;
    return has_wake && most_ticks == clock.max_ticks ? EXIT_SUCCESS : EXIT_FAILURE;
}
