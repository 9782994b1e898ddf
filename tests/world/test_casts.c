/* Casts against ground and bikes, compared with the plain distance to every triangle and hull. */
#include "ground/ground_fixture.h"
#include "math/quat.h"
#include "surface/moving_fixture.h"

#define BIKE_COUNT 24
#define FLOAT_COUNT 12
#define MAX_SOLIDS 2000
#define HULL_RADIUS 0.45
#define HULL_HALF_LENGTH 0.6f
/* Farther than any two things in a scene are apart. */
#define SCENE_SIZE_M 600.0
#define SOLID_TARGETS (HSIM_TARGET_GROUND | HSIM_TARGET_BIKES)

/* A triangle, or a hull whose axis runs from corner 0 to corner 1, and what a hit on it must say.
 */
typedef struct OracleSolid {
    Vec3d corners[3];
    HsimCastHit says;
} OracleSolid;

typedef struct CastFixture {
    HsimTrack *track;
    HsimWorld *world;
    HsimBikeId bikes[BIKE_COUNT];
    OracleSolid solids[MAX_SOLIDS];
    uint32_t solid_count;
} CastFixture;

static double length_of(Vec3d v)
{
    return sqrt(vec3d_dot(v, v));
}

static Vec3d moved(Vec3d from, Vec3d way, double share)
{
    return vec3d_sub(from, vec3d_scale(way, -share));
}

static double distance_to_segment(Vec3d point, Vec3d from, Vec3d to)
{
    const Vec3d span = vec3d_sub(to, from);
    const double share = vec3d_dot(vec3d_sub(point, from), span) / vec3d_dot(span, span);
    return length_of(vec3d_sub(point, moved(from, span, fmin(fmax(share, 0), 1))));
}

static double distance_to_solid(Vec3d point, const OracleSolid *solid)
{
    const Vec3d *c = solid->corners;
    if (solid->says.target == HSIM_TARGET_BIKES)
        return distance_to_segment(point, c[0], c[1]) - HULL_RADIUS;
    const Vec3d normal = vec3d_cross(vec3d_sub(c[1], c[0]), vec3d_sub(c[2], c[0]));
    double nearest = HUGE_VAL;
    bool over = true;
    for (size_t i = 0; i < 3; i++) {
        const Vec3d edge = vec3d_sub(c[(i + 1) % 3], c[i]);
        over = over && vec3d_dot(vec3d_cross(edge, vec3d_sub(point, c[i])), normal) > 0;
        nearest = fmin(nearest, distance_to_segment(point, c[i], c[(i + 1) % 3]));
    }
    return over ? fabs(vec3d_dot(vec3d_sub(point, c[0]), vec3d_unit(normal))) : nearest;
}

/* Whether the line comes within `reach`. The distance to a convex solid has one minimum. */
static bool comes_within(Vec3d from, Vec3d to, const OracleSolid *solid, double reach)
{
    const Vec3d *c = solid->corners;
    const double size = fmax(length_of(vec3d_sub(c[1], c[0])), length_of(vec3d_sub(c[2], c[0])));
    if (distance_to_segment(c[0], from, to) > size + HULL_RADIUS + reach)
        return false;
    for (int step = 0; step < 40; step++) {
        const Vec3d span = vec3d_sub(to, from);
        const Vec3d early = moved(from, span, 0.4), late = moved(from, span, 0.6);
        if (distance_to_solid(early, solid) < distance_to_solid(late, solid))
            to = late;
        else
            from = early;
    }
    return distance_to_solid(from, solid) < reach;
}

static void list_shape(CastFixture *fixture, const HsimGroundPose *pose, HsimGroundKind kind)
{
    static HsimTriangle triangles[MAX_SOLIDS];
    const uint32_t count = hsim_track_triangles(fixture->track, pose->shape, triangles, MAX_SOLIDS);
    const Axes axes = quat_axes(pose->rotation);
    assert_true(fixture->solid_count + count + BIKE_COUNT <= MAX_SOLIDS);
    for (uint32_t i = 0; i < count; i++) {
        OracleSolid *solid = &fixture->solids[fixture->solid_count++];
        for (size_t k = 0; k < 3; k++)
            solid->corners[k] = moved(vec3d_of(pose->position),
                                      vec3d_of(axes_to_world(&axes, triangles[i].corners[k])), 1);
        solid->says = (HsimCastHit){.target = HSIM_TARGET_GROUND,
                                    .material = triangles[i].material,
                                    .kind = kind,
                                    .index = pose->index};
    }
}

/* Everything solid, as a host would draw it at `blend`. */
static void list_solids(CastFixture *fixture, float blend)
{
    HsimGroundPose poses[FLOAT_COUNT];
    fixture->solid_count = 0;
    list_shape(fixture, &(HsimGroundPose){.rotation = NO_ROTATION}, HSIM_GROUND_FIXED);
    assert_ok(hsim_platform_poses(fixture->world, blend, poses, 2, NULL));
    list_shape(fixture, &poses[1], HSIM_GROUND_PLATFORM); /* The first is off. */
    assert_ok(hsim_float_poses(fixture->world, blend, poses, FLOAT_COUNT, NULL));
    for (size_t i = 0; i < FLOAT_COUNT; i++)
        list_shape(fixture, &poses[i], HSIM_GROUND_FLOAT);
    for (size_t i = 0; i < BIKE_COUNT; i++) {
        HsimPose pose;
        assert_ok(hsim_bike_get_blended_pose(fixture->world, fixture->bikes[i], blend, &pose));
        const Vec3d nose = vec3d_of(quat_axes(hsim_pose_orientation(&pose)).z);
        const Vec3d tail = moved(vec3d_of(pose.position), nose, -HULL_HALF_LENGTH);
        fixture->solids[fixture->solid_count++] =
            (OracleSolid){{tail, moved(tail, nose, 2 * HULL_HALF_LENGTH), tail},
                          {.target = HSIM_TARGET_BIKES, .bike = fixture->bikes[i]}};
    }
}

static HsimVec3 afloat_near(Random *random, HsimVec3 centre)
{
    const HsimVec3 place = vec_add(centre, random_vector(random, 60));
    return (HsimVec3){place.x, 1, place.z};
}

static HsimTrack *make_jumble(Random *random, HsimVec3 centre)
{
    TriangleList list = random_triangles(random, centre, 120);
    HsimMesh *meshes = calloc(list.count, sizeof *meshes);
    for (uint32_t i = 0; i < list.count; i++)
        meshes[i] = (HsimMesh){list.triangles[i].corners, 3, NULL, 1, list.triangles[i].material};
    HsimPlacement placements[1 + FLOAT_COUNT];
    for (uint32_t i = 0; i < COUNT_OF(placements); i++)
        placements[i] =
            placed(i % ASSET_COUNT, i ? HSIM_PLACEMENT_SPINNING_FLOAT : HSIM_PLACEMENT_SCENERY,
                   afloat_near(random, centre), (float)i);
    BoxPlatform box;
    make_box_platform(&box, centre, (HsimVec3){9, 1, 4});
    const HsimPlatform platforms[] = {box.platform, box.platform};
    HsimTrackDef def = hsim_track_def();
    def.sea.shore = false;
    def.meshes = meshes;
    def.mesh_count = list.count;
    def.platforms = platforms;
    def.platform_count = COUNT_OF(platforms);
    use_placements(&def, placements, COUNT_OF(placements));
    HsimTrack *track = make_track(&def);
    free(meshes);
    triangles_free(&list);
    return track;
}

static CastFixture *make_fixture(Random *random, HsimVec3 centre, HsimSimd simd)
{
    CastFixture *fixture = calloc(1, sizeof *fixture);
    HsimWorldDef def = hsim_world_def();
    def.track = fixture->track = make_jumble(random, centre);
    def.max_bikes = BIKE_COUNT;
    def.simd = simd;
    fixture->world = make_world(&def);
    for (size_t i = 0; i < BIKE_COUNT; i++) {
        HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
        bike.pose = (HsimPose){afloat_near(random, centre), (float)i, 0.4f, 0};
        bike.velocity = random_vector(random, 20);
        fixture->bikes[i] = add_bike(fixture->world, &bike);
    }
    const HsimPlatformMove away = {
        vec_add(centre, (HsimVec3){20, 9, 0}), {1, 1, 0, 1}, .duration = 1};
    assert_ok(hsim_platform_move(fixture->world, 1, &away, NULL));
    assert_ok(hsim_platform_move(fixture->world, 0,
                                 &(HsimPlatformMove){centre, NO_ROTATION, .off = true}, NULL));
    assert_ok(hsim_world_step(fixture->world, 30));
    return fixture;
}

static void destroy_fixture(CastFixture *fixture)
{
    hsim_world_destroy(fixture->world);
    hsim_track_destroy(fixture->track);
    free(fixture);
}

static HsimCastHit cast_one(const HsimWorld *world, float blend, HsimCast cast)
{
    HsimCastHit hit;
    assert_ok(hsim_world_cast(world, blend, &cast, &hit, 1, NULL));
    return hit;
}

/* Aimed at or near a corner of some solid, from close by or from far away. */
static HsimCast random_cast(Random *random, const CastFixture *fixture)
{
    static const float RADII[] = {0, 0, 0.01f, 0.3f, 0.3f, 2, 9, HSIM_MAX_CAST_RADIUS_M};
    const uint32_t among[] = {fixture->solid_count, 150, BIKE_COUNT};
    const uint32_t kind = random_below(random, 3), pick = random_below(random, among[kind]);
    const OracleSolid *solid = &fixture->solids[kind == 2 ? fixture->solid_count - 1 - pick : pick];
    const float radius = RADII[random_below(random, COUNT_OF(RADII))];
    const HsimVec3 aim =
        vec_add(vec3d_narrow(solid->corners[0]), random_vector(random, 0.5f + radius));
    HsimVec3 way = random_vector(random, (random_below(random, 2) ? 2 : 40) + 2 * radius);
    if (random_below(random, 8) == 0)
        way = (HsimVec3){0, -fabsf(way.y), 0};
    const float length =
        random_below(random, 2) ? INFINITY : random_between(random, 0, 2) * vec_length(way);
    return (HsimCast){{vec_sub(aim, way), way, length}, radius, .targets = SOLID_TARGETS};
}

static bool says_the_same(const HsimCastHit *a, const HsimCastHit *b)
{
    return a->target == b->target && a->bike == b->bike && a->material == b->material &&
           a->kind == b->kind && a->index == b->index;
}

static void check_hit(const CastFixture *fixture, const HsimCast *cast, const HsimCastHit *hit,
                      double slack)
{
    const Vec3d centre = vec3d_of(hit->centre), position = vec3d_of(hit->position);
    double to_named = HUGE_VAL, deepest = HUGE_VAL;
    for (const OracleSolid *solid = fixture->solids; solid < fixture->solids + fixture->solid_count;
         solid++) {
        if (says_the_same(&solid->says, hit))
            to_named = fmin(to_named, fabs(distance_to_solid(position, solid)));
        if (solid->says.target == hit->target)
            deepest = fmin(deepest, distance_to_solid(centre, solid));
    }
    assert_near(to_named, 0, slack);
    assert_near(vec_length(hit->normal), 1, 1e-5);
    assert_near(length_of(vec3d_sub(centre, moved(position, vec3d_of(hit->normal), deepest))), 0,
                2 * slack);
    assert_between(hit->distance, 0, hit->started_inside ? 0 : cast->ray.max_distance);
    assert_between(deepest - cast->radius, hit->started_inside ? -HUGE_VAL : -slack, slack);
}

/* A ray that crosses a triangle is never less than 0 from it, so rays are checked against the
 * library's plain rays instead. */
static void check_nothing_is_sooner(const CastFixture *fixture, const HsimCast *cast,
                                    const HsimCastHit *hit, double slack)
{
    const double length = hit->target ? hit->distance : fmin(cast->ray.max_distance, SCENE_SIZE_M);
    const Vec3d from = vec3d_of(cast->ray.origin);
    const Vec3d to = moved(from, vec3d_unit(vec3d_of(cast->ray.direction)), length);
    for (uint32_t i = 0; length > 0 && i < fixture->solid_count; i++)
        assert_false(comes_within(from, to, &fixture->solids[i], cast->radius - slack));
}

static void casts_meet_the_first_solid_as_it_is_drawn_at_any_blend(void **state)
{
    (void)state;
    static const float BLENDS[] = {1, 0.3f, 0, 0.8f};
    uint32_t misses = 0, inside = 0, bikes = 0, kinds[3] = {0};
    for (uint32_t seed = 0; seed < COUNT_OF(BLENDS); seed++) {
        Random random = {.seed = seed + 1};
        const bool far = seed == 3;
        CastFixture *fixture = make_fixture(
            &random, far ? (HsimVec3){9700, 0, -9700} : (HsimVec3){0}, HSIM_SIMD_WIDEST);
        list_solids(fixture, BLENDS[seed]);
        for (uint32_t i = 0; i < 400; i++) {
            const HsimCast cast = random_cast(&random, fixture);
            const HsimCastHit hit = cast_one(fixture->world, BLENDS[seed], cast);
            const double slack = far ? 2e-3 : 2e-4;
            check_nothing_is_sooner(fixture, &cast, &hit, slack);
            if (hit.target)
                check_hit(fixture, &cast, &hit, slack);
            misses += !hit.target;
            inside += hit.started_inside;
            bikes += hit.target == HSIM_TARGET_BIKES && !hit.started_inside;
            kinds[hit.kind] += hit.target == HSIM_TARGET_GROUND && !hit.started_inside;
        }
        destroy_fixture(fixture);
    }
    assert_true(misses > 50 && inside > 50 && bikes > 50);
    assert_true(kinds[0] > 50 && kinds[1] > 50 && kinds[2] > 5);
}

static void a_cast_with_no_radius_meets_the_ground_as_a_ray_does(void **state)
{
    (void)state;
    Random random = {.seed = 7};
    CastFixture *fixture = make_fixture(&random, (HsimVec3){0}, HSIM_SIMD_WIDEST);
    list_solids(fixture, 1);
    uint32_t moving = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        const HsimRay ray = random_cast(&random, fixture).ray;
        const HsimCastHit hit =
            cast_one(fixture->world, 1, (HsimCast){ray, .targets = HSIM_TARGET_GROUND});
        HsimRayHit plain;
        assert_ok(hsim_ground_ray(fixture->world, &ray, &plain));
        assert_int_equal(hit.target, plain.hit ? HSIM_TARGET_GROUND : HSIM_TARGET_NONE);
        assert_near(hit.distance, plain.distance, 0);
        assert_memory_equal(&hit.velocity, &plain.velocity, sizeof hit.velocity);
        moving += plain.kind != HSIM_GROUND_FIXED;
    }
    assert_true(moving > 20);
    destroy_fixture(fixture);
}

static void every_vector_unit_gives_the_same_bits_alone_or_in_a_list(void **state)
{
    (void)state;
    enum {
        COUNT = 200
    };
    static HsimCastHit first[COUNT], hits[COUNT];
    uint32_t on_water = 0;
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        Random random = {.seed = 9};
        CastFixture *fixture = make_fixture(&random, (HsimVec3){0}, simd);
        list_solids(fixture, 0.5f);
        HsimCast casts[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            casts[i] = random_cast(&random, fixture);
            casts[i].targets = 1 + random_below(&random, HSIM_TARGET_ALL);
            if (simd == HSIM_SIMD_SCALAR)
                first[i] = cast_one(fixture->world, 0.5f, casts[i]);
        }
        assert_ok(hsim_world_cast(fixture->world, 0.5f, casts, hits, COUNT, NULL));
        for (size_t i = 0; i < COUNT; i++) {
            assert_true(says_the_same(&hits[i], &first[i]));
            assert_memory_equal(&hits[i], &first[i], offsetof(HsimCastHit, started_inside) + 1);
            assert_int_equal(hits[i].target & ~casts[i].targets, 0);
            on_water += hits[i].target == HSIM_TARGET_WATER;
        }
        destroy_fixture(fixture);
    }
    assert_true(on_water > 20);
}

static HsimBikeId add_at(HsimWorld *world, float z, HsimFilter filter)
{
    HsimBikeDef def = hsim_bike_def(HSIM_BIKE_RACER);
    def.pose.position = (HsimVec3){0, 5, z};
    def.velocity.x = z;
    def.filter = filter;
    return add_bike(world, &def);
}

static void a_cast_passes_through_its_own_bike_ghosts_and_other_categories(void **state)
{
    (void)state;
    const HsimTrackDef track = calm_track_def();
    GroundFixture fixture = fixture_on_track(&track, calm_world_def(4));
    const HsimBikeId shooter = add_at(fixture.world, 0, (HsimFilter){1, HSIM_ALL_CATEGORIES});
    add_at(fixture.world, 10, (HsimFilter){1, 0});
    const HsimBikeId ally = add_at(fixture.world, 20, (HsimFilter){1, HSIM_ALL_CATEGORIES});
    const HsimBikeId enemy = add_at(fixture.world, 30, (HsimFilter){2, HSIM_ALL_CATEGORIES});
    HsimCast cast = {{{0, 5, 0}, {0, 0, 3}, INFINITY}, .targets = HSIM_TARGET_ALL};

    HsimCastHit hit = cast_one(fixture.world, 1, cast);
    assert_true(hit.bike == shooter && hit.started_inside);
    assert_near(hit.position.y, 5 + HULL_RADIUS, 1e-6);
    cast.ignore_bike = shooter;
    assert_int_equal(cast_one(fixture.world, 1, cast).bike, ally);
    cast.filter = (HsimFilter){1, 2};
    hit = cast_one(fixture.world, 1, cast);
    assert_int_equal(hit.bike, enemy);
    assert_near(hit.distance, 30 - 1.05, 1e-5);
    assert_near(hit.velocity.x, 30, 0);

    /* A shot outlives the bike that fired it, and hits the one that takes its slot. */
    assert_ok(hsim_bike_remove(fixture.world, shooter));
    const HsimBikeId newcomer = add_at(fixture.world, 5, (HsimFilter){2, 1});
    assert_int_equal(cast_one(fixture.world, 1, cast).bike, newcomer);
    fixture_destroy(&fixture);
}

static float level_height(float x, float z)
{
    (void)x;
    (void)z;
    return 0;
}

static void the_first_target_wins_and_a_tie_goes_to_the_ground_over_the_water(void **state)
{
    (void)state;
    TriangleList list = {0};
    triangles_add_square(&list, -8, -8, 16, 16, level_height);
    GroundFixture fixture = fixture_on_triangles(&list, calm_world_def(1));
    HsimCast cast = {{{0, 0.25f, 0}, DOWN, 9}, 0.5f, .targets = HSIM_TARGET_ALL};
    const HsimCastHit hit = cast_one(fixture.world, 1, cast);
    assert_true(hit.target == HSIM_TARGET_GROUND && hit.started_inside);
    assert_near(hit.normal.y, 1, 0);

    cast.ray.origin = (HsimVec3){20, 8, 0};
    assert_int_equal(cast_one(fixture.world, 1, cast).target, HSIM_TARGET_WATER);
    add_at(fixture.world, 0, (HsimFilter){0});
    cast.ray.origin.x = 0;
    assert_int_equal(cast_one(fixture.world, 1, cast).target, HSIM_TARGET_BIKES);

    /* A sphere that just clears a floor of many triangles catches on none of their edges. */
    cast = (HsimCast){
        {{-9, 0.5001f, -7}, {1, 0, 0.7f}, INFINITY}, 0.5f, .targets = HSIM_TARGET_GROUND};
    assert_int_equal(cast_one(fixture.world, 1, cast).target, HSIM_TARGET_NONE);
    fixture_destroy(&fixture);
}

static void a_bad_cast_is_named_and_no_hit_is_written(void **state)
{
    (void)state;
    const HsimRay ray = {{0, 9, 0}, DOWN, 20};
    const struct {
        HsimCast cast;
        HsimStatus status;
        const char *message;
    } cases[] = {
        {{{{0, 2e4f, 0}, DOWN, 1}, .targets = 1}, HSIM_ERROR_LIMIT, "casts[1].ray.origin"},
        {{{{0, 0, 0}, {0, 0, 0}, 1}, .targets = 1},
         HSIM_ERROR_BAD_ARGUMENT,
         "casts[1].ray.direction"},
        {{{{0, 0, 0}, DOWN, NAN}, .targets = 1},
         HSIM_ERROR_NOT_FINITE,
         "casts[1].ray.max_distance"},
        {{ray, 1e30f, .targets = 1},
         HSIM_ERROR_BAD_ARGUMENT,
         "casts[1].radius: wanted a number from 0 to 50"},
        {{ray, NAN, .targets = 1}, HSIM_ERROR_NOT_FINITE, "casts[1].radius"},
        {{ray, .targets = 0}, HSIM_ERROR_BAD_ARGUMENT, "casts[1].targets"},
        {{ray, .targets = 8}, HSIM_ERROR_BAD_ARGUMENT, "casts[1].targets"},
        {{ray, .targets = 1, .filter = {0, 2}},
         HSIM_ERROR_BAD_ARGUMENT,
         "casts[1].filter.category"},
    };
    const HsimWorldDef def = hsim_world_def();
    HsimWorld *world = make_world(&def);
    HsimCast casts[2] = {{ray, .targets = HSIM_TARGET_ALL}};
    HsimCastHit hits[2] = {{.distance = -1}};
    HsimError error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        casts[1] = cases[i].cast;
        assert_int_equal(hsim_world_cast(world, 1, casts, hits, 2, &error), cases[i].status);
        assert_contains(error.message, cases[i].message);
    }
    assert_int_equal(hsim_world_cast(world, 2, casts, hits, 1, &error), HSIM_ERROR_BAD_ARGUMENT);
    assert_contains(error.message, "blend");
    assert_near(hits[0].distance, -1, 0);
    assert_int_equal(hsim_world_cast(NULL, 1, casts, hits, 1, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_int_equal(hsim_world_cast(world, 1, casts, NULL, 1, NULL), HSIM_ERROR_BAD_ARGUMENT);
    assert_ok(hsim_world_cast(world, 1, NULL, NULL, 0, NULL));
    hsim_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_meet_the_first_solid_as_it_is_drawn_at_any_blend),
        cmocka_unit_test(a_cast_with_no_radius_meets_the_ground_as_a_ray_does),
        cmocka_unit_test(every_vector_unit_gives_the_same_bits_alone_or_in_a_list),
        cmocka_unit_test(a_cast_passes_through_its_own_bike_ghosts_and_other_categories),
        cmocka_unit_test(the_first_target_wins_and_a_tie_goes_to_the_ground_over_the_water),
        cmocka_unit_test(a_bad_cast_is_named_and_no_hit_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
