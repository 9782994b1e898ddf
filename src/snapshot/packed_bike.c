/* A packed bike is a header, and then one variable-length code for each line of a table. The lines
 * run from the most important to the least. The essential ones fit whatever their values, and all
 * fit in any ordinary race. If the bytes do run out, the receiver keeps its own values for the
 * rest. */
#include "snapshot/packed_bike.h"

#include <inttypes.h>

#include "base/bit_stream.h"
#include "base/error.h"
#include "bike/handling.h"

/* The bytes of the header. */
enum {
    AT_VERSION,
    AT_TICK_RATE,
    AT_TRACK_HASH,
    HEADER_BYTES
};

#define PACKED_BYTES sizeof(HsimPackedBike)

typedef enum Coding {
    CODING_UNSIGNED,
    CODING_SIGNED,
    CODING_DELTA /* The signed difference from the line above. */
} Coding;

typedef struct PackedField {
    uint16_t offset; /* In BikeRows, of a member of 32 bits. */
    uint8_t order;   /* Of its code: about the number of bits in a usual value. */
    uint8_t coding;
    float steps; /* In each unit of a float, which is rounded to them. 0 sends its bits. */
} PackedField;

/* clang-format off */
#define ROUNDED(member, order, coding, steps)                                                      \
    {offsetof(BikeRows, member), order, CODING_##coding, steps}
#define EXACT(member, order, coding) {offsetof(BikeRows, member), order, CODING_##coding, 0.0f}
/* clang-format on */

#define STEPS_PER_M 1024.0f
#define STEPS_PER_M_S 256.0f
/* An error of heading grows with distance, while pitch and roll are springs that forget theirs. */
#define YAW_STEPS_PER_RAD 8192.0f
#define TILT_STEPS_PER_RAD 1024.0f
#define TILT_STEPS_PER_RAD_S 64.0f
/* Timers are compared with half a tick of slack, which is over four of these at any tick rate. */
#define STEPS_PER_S 2048.0f
/* Decimal, so that a multiplier that a person wrote comes back as the same float. */
#define MULTIPLIER_STEPS 1000.0f
#define FINE_STEPS 1024.0f
#define METER_STEPS 8192.0f
#define COARSE_STEPS 64.0f

/* All that the standings go by is exact, so that a close race has the same order everywhere. */
static const PackedField ESSENTIAL[] = {
    EXACT(race.phase, 2, UNSIGNED),
    EXACT(race.leader_lap, 2, UNSIGNED),
    EXACT(racer.lap, 0, DELTA),
    EXACT(racer.entry, 2, UNSIGNED),
    EXACT(racer.next_gate, 4, UNSIGNED),
    EXACT(racer.missed_gate, 0, UNSIGNED),
    EXACT(racer.flags, 0, UNSIGNED),
    EXACT(racer.rescues, 1, UNSIGNED),
    EXACT(race.ticks, 14, UNSIGNED),
    EXACT(racer.ticks, 9, DELTA),
    EXACT(racer.lap_start.ticks, 12, DELTA),
    EXACT(racer.last_lap.ticks, 12, UNSIGNED),
    EXACT(racer.best_lap.ticks, 8, DELTA),
    EXACT(racer.lap_start.fraction, 30, UNSIGNED),
    EXACT(racer.last_lap.fraction, 30, UNSIGNED),
    EXACT(racer.best_lap.fraction, 30, UNSIGNED),
    ROUNDED(bike.pose.position.x, 20, SIGNED, STEPS_PER_M),
    ROUNDED(bike.pose.position.y, 13, SIGNED, STEPS_PER_M),
    ROUNDED(bike.pose.position.z, 20, SIGNED, STEPS_PER_M),
    ROUNDED(bike.pose.yaw, 15, SIGNED, YAW_STEPS_PER_RAD),
    ROUNDED(bike.motion.velocity.x, 14, SIGNED, STEPS_PER_M_S),
    ROUNDED(bike.motion.velocity.z, 14, SIGNED, STEPS_PER_M_S),
    EXACT(racer.gap, 31, UNSIGNED),
};

#define BURST_LINES(index)                                                                         \
    ROUNDED(bike.motion.bursts[index].multiplier, 0, UNSIGNED, MULTIPLIER_STEPS),                  \
        ROUNDED(bike.motion.bursts[index].time, 0, UNSIGNED, STEPS_PER_S)

_Static_assert(MAX_BURSTS == 4, "each burst has its lines");

static const PackedField OTHERS[] = {
    EXACT(racer.credited_gap, 0, DELTA),
    EXACT(racer.cursor, 8, UNSIGNED),
    EXACT(bike.tags, 2, UNSIGNED),
    ROUNDED(bike.motion.velocity.y, 10, SIGNED, STEPS_PER_M_S),
    ROUNDED(bike.intent.throttle, 16, SIGNED, AXIS_STEPS),
    ROUNDED(bike.intent.steer, 14, SIGNED, AXIS_STEPS),
    ROUNDED(bike.intent.pitch, 14, SIGNED, AXIS_STEPS),
    ROUNDED(bike.intent.brake, 0, UNSIGNED, BRAKE_STEPS),
    EXACT(bike.intent.buttons, 1, UNSIGNED),
    EXACT(bike.motion.flags, 3, UNSIGNED),
    ROUNDED(bike.motion.yaw_rate, 10, SIGNED, FINE_STEPS),
    ROUNDED(bike.pose.pitch, 9, SIGNED, TILT_STEPS_PER_RAD),
    ROUNDED(bike.pose.roll, 9, SIGNED, TILT_STEPS_PER_RAD),
    ROUNDED(bike.meter, 10, UNSIGNED, METER_STEPS),
    EXACT(bike.kick_spent, 0, UNSIGNED),
    BURST_LINES(0),
    EXACT(bike.motion.drift_side, 0, SIGNED),
    ROUNDED(bike.motion.drift_charge, 0, UNSIGNED, FINE_STEPS),
    ROUNDED(bike.motion.drift_cooldown, 0, UNSIGNED, STEPS_PER_S),
    ROUNDED(bike.motion.drift_time, 0, UNSIGNED, STEPS_PER_S),
    ROUNDED(bike.motion.mini_turbo_time, 0, UNSIGNED, STEPS_PER_S),
    ROUNDED(bike.motion.pitch_rate, 6, SIGNED, TILT_STEPS_PER_RAD_S),
    ROUNDED(bike.motion.roll_rate, 6, SIGNED, TILT_STEPS_PER_RAD_S),
    ROUNDED(bike.motion.slope_forward, 8, SIGNED, FINE_STEPS),
    ROUNDED(bike.motion.slope_starboard, 8, SIGNED, FINE_STEPS),
    ROUNDED(bike.motion.gap, 8, SIGNED, COARSE_STEPS),
    ROUNDED(bike.motion.air_time, 10, UNSIGNED, STEPS_PER_S),
    ROUNDED(bike.motion.take_off_grade, 6, UNSIGNED, COARSE_STEPS),
    EXACT(bike.motion.tricks.window, 0, UNSIGNED),
    ROUNDED(bike.motion.tricks.lock_time, 0, UNSIGNED, STEPS_PER_S),
    ROUNDED(bike.motion.tricks.buffer_time, 0, UNSIGNED, STEPS_PER_S),
    ROUNDED(bike.motion.tricks.launch_climb, 2, UNSIGNED, COARSE_STEPS),
    ROUNDED(bike.motion.tricks.peak_climb, 2, UNSIGNED, COARSE_STEPS),
    ROUNDED(bike.motion.tricks.peak_age, 4, UNSIGNED, STEPS_PER_S),
    BURST_LINES(1),
    BURST_LINES(2),
    BURST_LINES(3),
    EXACT(racer.wedged_ticks, 0, UNSIGNED),
    EXACT(racer.lost_ticks, 0, UNSIGNED),
    EXACT(racer.stalled_ticks, 0, UNSIGNED),
    EXACT(racer.wrong_way_ticks, 0, UNSIGNED),
    ROUNDED(driver.lane, 8, SIGNED, COARSE_STEPS),
    ROUNDED(driver.urgency, 0, SIGNED, COARSE_STEPS),
    EXACT(weather_ticks_left, 0, UNSIGNED),
    EXACT(driver.backing_ticks, 0, UNSIGNED),
    EXACT(driver.back_offs, 0, UNSIGNED),
    ROUNDED(driver.speed_limit, 0, UNSIGNED, COARSE_STEPS),
    ROUNDED(driver.placed_at, 6, SIGNED, 1.0f),
    ROUNDED(driver.stuck_x, 0, SIGNED, 1.0f),
    ROUNDED(driver.stuck_z, 0, SIGNED, 1.0f),
};

/* A float is rounded to at most this many steps. Only a gap or a distance can reach it. */
#define MAX_STEPS 0x1p31
/* Adding this to a double leaves no bits below the point. */
#define DOUBLE_ROUNDING_BIAS 0x1.8p52

static int64_t load_number(const BikeRows *rows, PackedField field)
{
    uint32_t bits;
    memcpy(&bits, (const uint8_t *)rows + field.offset, sizeof bits);
    if (field.steps == 0.0f)
        return field.coding == CODING_SIGNED ? (int64_t)(int32_t)bits : (int64_t)bits;
    const double steps = (double)float_from_bits(bits) * (double)field.steps;
    const double held = steps < -MAX_STEPS ? -MAX_STEPS : steps > MAX_STEPS ? MAX_STEPS : steps;
    return (int64_t)((held + DOUBLE_ROUNDING_BIAS) - DOUBLE_ROUNDING_BIAS);
}

static void store_number(BikeRows *rows, PackedField field, int64_t number)
{
    const uint32_t bits = field.steps == 0.0f
                              ? (uint32_t)number
                              : float_bits((float)((double)number / (double)field.steps));
    memcpy((uint8_t *)rows + field.offset, &bits, sizeof bits);
}

/* The lines that have been written or read so far. */
typedef struct PackedCursor {
    BitStream stream;
    int64_t last_number;
} PackedCursor;

/* Both return whether every line was there. */
static bool write_lines(PackedCursor *cursor, const BikeRows *rows, const PackedField *lines,
                        size_t count)
{
    for (const PackedField *line = lines; line < lines + count; line++) {
        const int64_t number = load_number(rows, *line);
        const int64_t base = line->coding == CODING_DELTA ? cursor->last_number : 0;
        const uint64_t code =
            line->coding == CODING_UNSIGNED ? (uint64_t)number : zigzag(number - base);
        if (!write_code(&cursor->stream, code, line->order))
            return false;
        cursor->last_number = number;
    }
    return true;
}

static bool read_lines(PackedCursor *cursor, BikeRows *rows, const PackedField *lines, size_t count)
{
    for (const PackedField *line = lines; line < lines + count; line++) {
        uint64_t code;
        if (!read_code(&cursor->stream, line->order, &code))
            return false;
        const int64_t base = line->coding == CODING_DELTA ? cursor->last_number : 0;
        cursor->last_number =
            line->coding == CODING_UNSIGNED ? (int64_t)code : base + unzigzag(code);
        store_number(rows, *line, cursor->last_number);
    }
    return true;
}

static PackedCursor cursor_after_header(uint8_t bytes[PACKED_BYTES + BIT_STREAM_PADDING])
{
    return (PackedCursor){.stream = {bytes, 8 * HEADER_BYTES, 8 * PACKED_BYTES}};
}

/* One byte catches nearly every mix-up of tracks. It is no defence against a forgery. */
static uint8_t track_hash_byte(const HsimTrack *track)
{
    return (uint8_t)(track->info.hash ^ track->info.extended_hash);
}

HsimPackedBike hsim_rows_pack(const BikeRows *rows, const HsimWorldDef *def)
{
    uint8_t bytes[PACKED_BYTES + BIT_STREAM_PADDING] = {
        [AT_VERSION] = HSIM_BEHAVIOUR_VERSION,
        [AT_TICK_RATE] = (uint8_t)def->tick_rate,
        [AT_TRACK_HASH] = track_hash_byte(def->track),
    };
    PackedCursor cursor = cursor_after_header(bytes);
    const bool fits = write_lines(&cursor, rows, ESSENTIAL, COUNT_OF(ESSENTIAL));
    ASSERT(fits);
    write_lines(&cursor, rows, OTHERS, COUNT_OF(OTHERS));
    HsimPackedBike packed;
    memcpy(packed.bytes, bytes, PACKED_BYTES);
    return packed;
}

static HsimStatus check_header(const uint8_t *bytes, const HsimWorldDef *def, HsimError *error)
{
    if (bytes[AT_VERSION] != HSIM_BEHAVIOUR_VERSION)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "packed: wanted a bike from hsim_bike_pack() of behaviour version %d, "
                         "found version %d",
                         HSIM_BEHAVIOUR_VERSION, bytes[AT_VERSION]);
    if (bytes[AT_TICK_RATE] != def->tick_rate)
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "packed: wanted this world's tick rate of %" PRIu32 ", found %d",
                         def->tick_rate, bytes[AT_TICK_RATE]);
    if (bytes[AT_TRACK_HASH] != track_hash_byte(def->track))
        return hsim_fail(error, HSIM_ERROR_MISMATCH,
                         "packed: wanted a bike on this world's track, found one on another");
    return HSIM_OK;
}

static const Field ROWS[] = {
    FIELD_NESTED(BikeRows, bike, hsim_bike_fields),
    FIELD_NESTED(BikeRows, racer, hsim_racer_fields),
    FIELD_NESTED(BikeRows, driver, hsim_driver_fields),
    FIELD_NESTED(BikeRows, race, hsim_race_fields),
    FIELD(BikeRows, weather_ticks_left, 0, UINT32_MAX),
};
const FieldTable hsim_bike_rows_fields = FIELD_TABLE(BikeRows, ROWS);

HsimStatus hsim_rows_unpack(BikeRows *rows, const HsimWorldDef *def, const HsimPackedBike *packed,
                            HsimError *error)
{
    const HsimStatus status = check_header(packed->bytes, def, error);
    if (status != HSIM_OK)
        return status;
    uint8_t bytes[PACKED_BYTES + BIT_STREAM_PADDING] = {0};
    memcpy(bytes, packed->bytes, PACKED_BYTES);
    PackedCursor cursor = cursor_after_header(bytes);
    if (!read_lines(&cursor, rows, ESSENTIAL, COUNT_OF(ESSENTIAL)))
        return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                         "packed: wanted a whole bike, found one that ends at byte %" PRIu32,
                         cursor.stream.at_bits / 8);
    read_lines(&cursor, rows, OTHERS, COUNT_OF(OTHERS));
    if (hsim_fields_check(&hsim_bike_rows_fields, rows, "packed", error) != HSIM_OK)
        return fail_as(error, HSIM_ERROR_BAD_ARGUMENT);
    return HSIM_OK;
}
