#include "math/lane_checks.h"

#include "math/dual_lanes.h"
#include "math/lanes_rows.h"
#include "math/lanes_shuffle.h"

#define FOR_EACH_LANE(i) for (uint32_t i = 0; (i) < LANE_COUNT; (i)++)
#define FOR_EACH_VECTOR(at) for (uint32_t at = 0; (at) < LANE_TRIALS; (at) += LANE_COUNT)

static float lane_of(Lanes v, uint32_t lane)
{
    return in_lane(&v, lane);
}

#define assert_same_bits(lanes, lane, wanted)                                                      \
    assert_int_equal(float_bits(lane_of(lanes, lane)), float_bits(wanted))

/* One value in eight is a zero of either sign, a tie for rounding or the edge of some range. */
static Lanes random_lanes(Random *random, float low, float high)
{
    static const float EDGES[] = {0.0f, -0.0f, 0.5f, -0.5f, 1.0f, -1.0f, 2.5f, PI_F, -PI_F, 1e-13f};
    float values[LANE_COUNT];
    FOR_EACH_LANE(i)
    {
        values[i] = random_below(random, 8) == 0 ? EDGES[random_below(random, COUNT_OF(EDGES))]
                                                 : random_between(random, low, high);
    }
    return lanes_load(values);
}

static void scalar_twins(void)
{
    Random random = {.seed = 1};
    FOR_EACH_VECTOR(at)
    {
        const Lanes a = random_lanes(&random, -20, 20), b = random_lanes(&random, -20, 20);
        float highest = -INFINITY;
        FOR_EACH_LANE(i)
        {
            const float x = lane_of(a, i), y = lane_of(b, i);
            assert_same_bits(lanes_of(x), i, x);
            assert_same_bits(lanes_min(a, b), i, min_f(x, y));
            assert_same_bits(lanes_max(a, b), i, max_f(x, y));
            assert_same_bits(lanes_clamp(a, 0, 1), i, clamp_f(x, 0, 1));
            assert_same_bits(lanes_select(MASK_OF(a < b), a, b), i, x < y ? x : y);
            assert_same_bits(lanes_where(MASK_OF(a < b), a), i, x < y ? x : 0.0f);
            assert_same_bits(lanes_abs(a), i, fabsf(x));
            assert_same_bits(lanes_copy_sign(a, b), i, copysignf(x, y));
            assert_same_bits(lanes_sqrt(lanes_abs(a)), i, sqrtf(fabsf(x)));
            assert_same_bits(lanes_hypot(a, b), i, hypot_f(x, y));
            assert_same_bits(lanes_round(a), i, round_f(x));
            assert_same_bits(lanes_off_whole(a) + 0.0f, i, x - round_f(x) + 0.0f); /* Never -0. */
            assert_same_bits(lanes_from_ints(lanes_truncate(a)), i, (float)(int32_t)x);
            assert_same_bits(lanes_snap_to_zero(a), i, snap_to_zero(x));
            assert_same_bits(lanes_wrap_angle(a), i, wrap_angle(x));
            assert_same_bits(lanes_sin_cos(a).sin, i, sin_cos(x).sin);
            assert_same_bits(lanes_sin_cos(a).cos, i, sin_cos(x).cos);
            assert_same_bits(lanes_atan(a), i, atan_f(x));
            assert_same_bits(lanes_decay(lanes_abs(a * b)), i, decay_f(fabsf(x * y)));
            assert_int_equal(mask_bits(MASK_OF(a < b)) >> i & 1, x < y);
            assert_int_equal(bits_less(a, b) >> i & 1, x < y);
            highest = fmaxf(highest, x);
        }
        assert_true(lanes_highest(a) == highest);
        assert_int_equal(mask_any(MASK_OF(a > 15.0f)), highest > 15);
    }
}

static void accuracy(void)
{
    Random random = {.seed = 2};
    FOR_EACH_VECTOR(at)
    {
        const Lanes a = random_lanes(&random, -7, 7), b = random_lanes(&random, -7, 7);
        const Lanes u = lanes_reduce_turns(a);
        FOR_EACH_LANE(i)
        {
            const double x = lane_of(a, i), y = lane_of(b, i);
            assert_near(lane_of(lanes_sin_cos(a).sin, i), sin(x), 4e-7);
            assert_near(lane_of(lanes_sin_cos(a).cos, i), cos(x), 4e-7);
            assert_near(lane_of(lanes_atan(a), i), atan(x), 1e-6);
            assert_near(lane_of(lanes_decay(lanes_abs(a)), i), exp(-fabs(x)), 1e-6);
            assert_near(lane_of(lanes_cos_turns(a), i), cos(TAU * x), 1e-6);
            /* Taking off a quarter turn rounds the angle. */
            assert_near(lane_of(lanes_sin_turns(a), i), sin(TAU * x), 3e-6);
            assert_near(lane_of(lanes_cos_rough(u, u * u), i) * ROUGH_COS_SCALE, cos(TAU * x),
                        7e-5);
            assert_near(lane_of(lanes_abs_sin(u * u), i) * ABS_SIN_SCALE, fabs(sin(TAU * x)), 8e-6);
            if (hypot(x, y) > 1e-6)
                assert_near(lane_of(lanes_atan2(b, a), i), atan2(y, x), 1.2e-6);
        }
    }
    assert_true(lane_of(lanes_atan2(lanes_of(0), lanes_of(0)), 0) == 0);
}

/* The array is exactly as long as the count, so a sanitiser sees any access past it. */
static void partial_vectors(void)
{
    for (uint32_t count = 1; count <= LANE_COUNT + 1; count++) {
        float *values = malloc(count * sizeof *values);
        assert_non_null(values);
        for (uint32_t i = 0; i < count; i++)
            values[i] = 10 + (float)i;
        const Lanes loaded = lanes_load_some(values, count);
        free(values);
        float stored[LANE_COUNT + 1] = {0};
        lanes_store_some(stored, loaded, count);
        FOR_EACH_LANE(i)
        {
            assert_same_bits(loaded, i, i < count ? 10 + (float)i : 10);
            assert_true(stored[i] == (i < count ? 10 + (float)i : 0));
        }
        assert_true(stored[LANE_COUNT] == 0);
    }
}

static void packing(const float *values, uint32_t bits)
{
    const Lanes packed = lanes_compress(values, bits), dealt = lanes_expand(values, bits);
    uint32_t count = 0;
    FOR_EACH_LANE(i)
    {
        assert_same_bits(dealt, i, bits >> i & 1 ? values[count] : 0.0f);
        if (bits >> i & 1)
            assert_same_bits(packed, count++, values[i]);
    }
    assert_int_equal(count_lane_bits(bits), count);
}

typedef struct LaneRow {
    float first, second, third, fourth, fifth;
    int32_t last;
} LaneRow;

/* The array ends with the last row, so a sanitiser sees any access past it. */
static void rows_and_columns(uint32_t count)
{
    LaneRow *rows = malloc(count * sizeof *rows);
    assert_non_null(rows);
    for (uint32_t i = 0; i < count; i++)
        rows[i] = (LaneRow){(float)i, 100, 200 + (float)i, 300, 400 + (float)i, -(int32_t)i};
    const IntLanes index = row_indices(0, count);
    const Lanes third = MEMBER_OF(LaneRow, rows, index, third);
    const Lanes fifth = MEMBER_OF(LaneRow, rows, index, fifth);
    const Lanes last = lanes_from_ints(INT_MEMBER_OF(LaneRow, rows, index, last));
    STORE_MEMBERS(LaneRow, rows, index, second, fifth, last, third, lanes_of(7));
    for (uint32_t i = 0; i < count; i++) {
        const LaneRow wanted = {(float)i, 400 + (float)i, (float)-(int32_t)i, 200 + (float)i,
                                7,        -(int32_t)i};
        assert_memory_equal(&rows[i], &wanted, sizeof wanted);
    }
    free(rows);
}

static void shuffles(void)
{
    for (uint32_t count = 1; count <= LANE_COUNT; count++)
        rows_and_columns(count);
    Random random = {.seed = 3};
    float table[32];
    for (size_t i = 0; i < COUNT_OF(table); i++)
        table[i] = 100 + (float)i;
    for (uint32_t bits = 0; bits < 1u << LANE_COUNT; bits++)
        packing(table, bits);
    FOR_EACH_VECTOR(at)
    {
        int32_t indices[LANE_COUNT];
        const float *rows[LANE_COUNT];
        FOR_EACH_LANE(i)
        {
            indices[i] = (int32_t)random_below(&random, 16);
            rows[i] = table + indices[i];
        }
        const IntLanes index = ints_load(indices);
        Lanes columns[TRANSPOSED_COLUMNS];
        lanes_transpose(columns, rows, 3);
        FOR_EACH_LANE(i)
        {
            assert_same_bits(lanes_gather(table, index), i, rows[i][0]);
            assert_same_bits(lanes_lookup_8(table, index & 7), i, table[indices[i] & 7]);
            assert_same_bits(lanes_gather_pairs(table, index).first, i, rows[i][0]);
            assert_same_bits(lanes_gather_pairs(table, index).second, i, rows[i][1]);
            for (uint32_t column = 0; column < TRANSPOSED_COLUMNS; column++)
                assert_same_bits(columns[column], i, rows[i][3 + column]);
        }
    }
}

static DualLanes formula_in_duals(Lanes at_x, Lanes at_z)
{
    const Dual time = {0.75f, 1.0f};
    const DualLanes x = duals_plane(at_x, 1, 0, 0), z = duals_plane(at_z, 0, 1, 0);
    const DualLanes radius = duals_sqrt(duals_offset(duals_length_squared(x, z), lanes_of(1)));
    const DualLanes wave = duals_sin(duals_sub(duals_dot(x, z, 0.3f, -0.2f), duals_of(time)));
    const DualLanes near = duals_sin_near_zero(duals_clamp(duals_scale(z, 0.2f), -0.25f, 0.25f));
    const DualLanes mixed = duals_lerp(duals_div(wave, radius), duals_mul(near, duals_abs(x)),
                                       duals_smoothstep(duals_linear(x, 0.3f, 0.5f)));
    return duals_add(duals_gain(mixed, time),
                     duals_min(duals_reciprocal(radius), duals_max(x, duals_positive(z))));
}

static double formula_in_double(double x, double z, double time)
{
    const double radius = sqrt(x * x + z * z + 1);
    const double from = sin(TAU * (0.3 * x - 0.2 * z - time)) / radius;
    const double to = sin(TAU * fmin(fmax(0.2 * z, -0.25), 0.25)) * fabs(x);
    const double u = fmin(fmax(0.3 * x + 0.5, 0), 1);
    return (from + (to - from) * u * u * (3 - 2 * u)) * time +
           fmin(1 / radius, fmax(x, fmax(z, 0)));
}

/* The same points at every width. */
static float coordinate(uint32_t point, uint32_t axis)
{
    Random random = {.seed = 4, .draws = 2 * point + axis};
    return random_between(&random, -2.5f, 2.5f);
}

static void dual_formula(float results[DUAL_RESULTS][LANE_TRIALS])
{
    FOR_EACH_VECTOR(at)
    {
        float x[LANE_COUNT], z[LANE_COUNT];
        FOR_EACH_LANE(i)
        {
            x[i] = coordinate(at + i, 0);
            z[i] = coordinate(at + i, 1);
        }
        const DualLanes result = formula_in_duals(lanes_load(x), lanes_load(z));
        for (uint32_t part = 0; part < DUAL_RESULTS; part++)
            lanes_store(results[part] + at, result.part[part]);
    }
}

static void derivatives(void)
{
    static float found[DUAL_RESULTS][LANE_TRIALS];
    dual_formula(found);
    const double h = 1e-7;
    for (uint32_t i = 0; i < LANE_TRIALS; i++) {
        const double x = coordinate(i, 0), z = coordinate(i, 1), t = 0.75;
        const double value = formula_in_double(x, z, t);
        assert_near(found[DUAL_VALUE][i], value, 1e-5);
        assert_near(found[DUAL_DX][i], (formula_in_double(x + h, z, t) - value) / h, 1e-4);
        assert_near(found[DUAL_DZ][i], (formula_in_double(x, z + h, t) - value) / h, 1e-4);
        assert_near(found[DUAL_DT][i], (formula_in_double(x, z, t + h) - value) / h, 1e-4);
    }
}

const LaneChecks KERNEL_NAME(lane_checks) = {scalar_twins, accuracy,    partial_vectors,
                                             shuffles,     derivatives, dual_formula};
