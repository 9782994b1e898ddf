/* The BVH against a search of every triangle, on every vector unit. */
#include "ground/bvh.h"
#include "ground/ground_fixture.h"

#define QUERIES 400

static const HsimAllocator HEAP = {0};
static const HsimVec3 CENTRES[] = {{0, 0, 0}, {300, -40, 900}, {-9900, 9900, 9900}};

typedef struct BvhTrial {
    Random random;
    TriangleList list;
    Ground *ground;
} BvhTrial;

static Ground *ground_of(const TriangleList *list)
{
    Ground *ground = hsim_ground_create(list->triangles, list->count, &HEAP, NULL);
    assert_non_null(ground);
    return ground;
}

static HsimVec3 near_some_triangle(BvhTrial *trial, float within)
{
    const uint32_t index = random_below(&trial->random, trial->list.count);
    const HsimVec3 point = random_point_on(&trial->random, &trial->list.triangles[index]);
    return vec_add(point, random_vector(&trial->random, within));
}

/* Runs `query`, which says whether it found ground, and makes sure that both answers came up. */
static void try_in_random_ground(bool (*query)(BvhTrial *trial))
{
    static const uint32_t SIZES[] = {1, 9, 150, 2500};
    uint32_t found = 0;
    uint32_t asked = 0;
    for (uint32_t i = 0; i < COUNT_OF(CENTRES) * COUNT_OF(SIZES); i++) {
        BvhTrial trial = {.random = {.seed = i}};
        trial.list = random_triangles(&trial.random, CENTRES[i % COUNT_OF(CENTRES)],
                                      SIZES[i / COUNT_OF(CENTRES)]);
        trial.ground = ground_of(&trial.list);
        for (uint32_t n = 0; n < QUERIES; n++, asked++)
            found += query(&trial);
        hsim_ground_destroy(trial.ground, &HEAP);
        triangles_free(&trial.list);
    }
    assert_in_range(found, asked / 10, asked - asked / 10);
}

/* Cramer's rule, which shares nothing with the library's method. HUGE_VAL for a miss. */
static double distance_by_hand(const HsimRay *ray, const Triangle *triangle)
{
    const Vec3d unit = vec3d_unit(vec3d_of(ray->direction));
    const Vec3d a = vec3d_of(triangle->corners[0]);
    const Vec3d ab = vec3d_sub(vec3d_of(triangle->corners[1]), a);
    const Vec3d ac = vec3d_sub(vec3d_of(triangle->corners[2]), a);
    const Vec3d from = vec3d_sub(vec3d_of(ray->origin), a);
    const double whole = vec3d_dot(vec3d_cross(ab, ac), unit);
    if (whole == 0.0)
        return HUGE_VAL;
    const double u = vec3d_dot(vec3d_cross(from, ac), unit) / whole;
    const double v = vec3d_dot(vec3d_cross(ab, from), unit) / whole;
    const double t = -vec3d_dot(vec3d_cross(ab, ac), from) / whole;
    return u >= 0 && v >= 0 && u + v <= 1 && t >= 0 ? t : HUGE_VAL;
}

static bool check_ray(BvhTrial *trial, HsimVec3 direction)
{
    const HsimVec3 origin = vec_add_scaled(near_some_triangle(trial, 0.1f), direction, -2);
    const HsimRay ray = {origin, direction, random_below(&trial->random, 2) ? 2.0f : 200.0f};
    double nearest = HUGE_VAL;
    HsimMaterial material = HSIM_MATERIAL_DEFAULT;
    for (uint32_t i = 0; i < trial->list.count; i++) {
        const Triangle *triangle = &trial->list.triangles[i];
        const double distance = distance_by_hand(&ray, triangle);
        if (distance < nearest || (distance == nearest && triangle->material > material)) {
            nearest = distance;
            material = triangle->material;
        }
    }
    const HsimRayHit hit = hsim_ground_cast(trial->ground, HSIM_SIMD_SCALAR, &ray);
    const double rounding = 1e-5 + 1e-7 * fabsf(origin.y);
    assert_true(hit.hit ? nearest < ray.max_distance + rounding
                        : nearest > ray.max_distance - rounding);
    if (hit.hit) {
        assert_near(hit.distance, nearest, rounding);
        assert_near(vec_length(hit.normal), 1, 1e-6);
        assert_true(vec_dot(hit.normal, direction) <= 0);
        assert_true(hit.material == material || fabsf(origin.y) > 1000);
    }
    for (HsimSimd simd = HSIM_SIMD_SSE2; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        const HsimRayHit other = hsim_ground_cast(trial->ground, simd, &ray);
        assert_memory_equal(&other, &hit, offsetof(HsimRayHit, hit));
    }
    return hit.hit;
}

static bool check_vertical_ray(BvhTrial *trial)
{
    return check_ray(trial, (HsimVec3){0, -1, 0});
}

static bool check_slanted_ray(BvhTrial *trial)
{
    HsimVec3 direction = random_vector(&trial->random, 1);
    const uint32_t kind = random_below(&trial->random, 4);
    direction.y = kind < 2 ? 0 : direction.y;
    direction.x = kind < 1 ? 0 : direction.x;
    return check_ray(trial, direction);
}

static Capsule random_capsule(BvhTrial *trial)
{
    const HsimVec3 centre = near_some_triangle(trial, 1.2f);
    return (Capsule){centre, random_vector(&trial->random, 0.5f), 0.45f};
}

static bool check_capsule(BvhTrial *trial)
{
    const Capsule capsule = random_capsule(trial);
    Penetration deepest = {0};
    for (uint32_t i = 0; i < trial->list.count; i++)
        hsim_capsule_triangle_overlap(&capsule, &trial->list.triangles[i], &deepest);
    const Penetration found = hsim_ground_overlap(trial->ground, HSIM_SIMD_SCALAR, &capsule);
    assert_near(found.depth, deepest.depth, 1e-6);
    assert_int_equal(hsim_ground_touches(trial->ground, HSIM_SIMD_SCALAR, &capsule),
                     found.depth > 0);
    for (HsimSimd simd = HSIM_SIMD_SSE2; simd < HSIM_SIMD_COUNT; simd++) {
        if (!hsim_simd_available(simd))
            continue;
        assert_int_equal(hsim_ground_touches(trial->ground, simd, &capsule), found.depth > 0);
        const Penetration other = hsim_ground_overlap(trial->ground, simd, &capsule);
        assert_memory_equal(&other, &found, sizeof found);
    }
    return found.depth > 0;
}

static bool check_box(BvhTrial *trial)
{
    const HsimVec3 corner = near_some_triangle(trial, 6);
    const Box box = box_between(corner, vec_add(corner, random_vector(&trial->random, 4)));
    bool near_any = false;
    for (uint32_t i = 0; i < trial->list.count; i++) {
        const Triangle *triangle = &trial->list.triangles[i];
        const Box around = triangle_box(triangle);
        near_any |= boxes_meet(&around, &box);
    }
    for (HsimSimd simd = HSIM_SIMD_SCALAR; simd < HSIM_SIMD_COUNT; simd++)
        if (hsim_simd_available(simd))
            assert_int_equal(hsim_ground_near(trial->ground, simd, &box), near_any);
    return near_any;
}

static void vertical_rays_find_what_a_full_search_finds(void **state)
{
    (void)state;
    try_in_random_ground(check_vertical_ray);
}

static void rays_find_what_a_full_search_finds(void **state)
{
    (void)state;
    try_in_random_ground(check_slanted_ray);
}

static void capsules_find_what_a_full_search_finds(void **state)
{
    (void)state;
    try_in_random_ground(check_capsule);
}

static void boxes_find_what_a_full_search_finds(void **state)
{
    (void)state;
    try_in_random_ground(check_box);
}

static double distance_to_axis(const Capsule *capsule, HsimVec3 point)
{
    const HsimVec3 offset = vec_sub(point, capsule->centre);
    const HsimVec3 half = capsule->half_axis;
    const float share = clamp_f(vec_dot(offset, half) / vec_dot(half, half), -1, 1);
    return vec_length(vec_add_scaled(offset, half, -share));
}

/* The point is on the triangle's plane, no sampled point is nearer, and the push is just enough. */
static void a_capsule_is_pushed_out_by_the_shortest_way(void **state)
{
    (void)state;
    uint32_t touching = 0;
    uint32_t pierced = 0;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        BvhTrial trial = {.random = {.seed = seed}};
        Triangle triangle;
        for (uint32_t i = 0; i < 3; i++)
            triangle.corners[i] = random_vector(&trial.random, 1.5f);
        trial.list = (TriangleList){&triangle, 1, 1};
        Capsule capsule = random_capsule(&trial);
        Penetration overlap = {0};
        hsim_capsule_triangle_overlap(&capsule, &triangle, &overlap);
        for (uint32_t i = 0; i < 300; i++)
            assert_true(distance_to_axis(&capsule, random_point_on(&trial.random, &triangle)) >
                        capsule.radius - overlap.depth - 1e-5);
        if (overlap.depth == 0)
            continue;
        const HsimVec3 from_corner = vec_sub(overlap.point, triangle.corners[0]);
        assert_near(vec_dot(from_corner, triangle_normal(&triangle)), 0, 1e-5);
        assert_near(distance_to_axis(&capsule, overlap.point),
                    max_f(capsule.radius - overlap.depth, 0), 1e-5);
        touching++;
        pierced += overlap.depth > capsule.radius;
        capsule.centre = vec_add_scaled(capsule.centre, overlap.normal, overlap.depth);
        Penetration after = {0};
        hsim_capsule_triangle_overlap(&capsule, &triangle, &after);
        assert_between(after.depth, 0, 1e-5);
    }
    assert_true(touching > 500 && pierced > 50);
}

static void an_axis_right_on_an_edge_is_pushed_off_the_face(void **state)
{
    (void)state;
    const Triangle triangle = {.corners = {{0, 0, -1}, {0, 0, 1}, {2, 0, 0}}};
    const Capsule capsule = {{-0.25f, 0, 0}, {0.5f, 0, 0}, 0.45f};
    Penetration overlap = {0};
    hsim_capsule_triangle_overlap(&capsule, &triangle, &overlap);
    assert_true(overlap.depth == capsule.radius && fabsf(overlap.normal.y) == 1);
}

typedef struct BvhShape {
    uint32_t depth, triangles;
} BvhShape;

/* The cells' entry nodes are left out. Every other node comes after its parent. */
static BvhShape shape_of(const Ground *ground)
{
    uint32_t *depths = calloc(ground->first_entry, sizeof *depths);
    assert_non_null(depths);
    BvhShape shape = {0};
    for (uint32_t i = 0; i < ground->first_entry * FAN_OUT; i++) {
        const BvhLink link = ground->nodes[i / FAN_OUT].links[i % FAN_OUT];
        const uint32_t depth = depths[i / FAN_OUT] + 1;
        shape.depth = depth > shape.depth ? depth : shape.depth;
        if (link & LEAF_FLAG)
            shape.triangles += leaf_of(link).count;
        else if (link != ROOT_NODE)
            depths[link] = depth;
    }
    free(depths);
    return shape;
}

/* Frees the list. Whatever it holds, the ground stays small and shallow, and loses no surface. */
static BvhShape check_build(TriangleList *list)
{
    CountingAllocator counter = {0};
    const HsimAllocator allocator = counting_allocator(&counter);
    Ground *ground = hsim_ground_create(list->triangles, list->count, &allocator, NULL);
    assert_non_null(ground);
    assert_int_equal(hsim_ground_info(ground).bytes, counter.live_bytes);
    assert_between((double)counter.live_bytes / list->count, 36, 99);
    const BvhShape shape = shape_of(ground);
    assert_in_range(shape.depth, 1, MAX_BVH_DEPTH);
    for (uint32_t i = 0; i < list->count; i += 97) {
        const Triangle *triangle = &list->triangles[i];
        const HsimVec3 corner = triangle->corners[2];
        if (triangle_cross(triangle).y != 0)
            assert_int_not_equal(hsim_ground_cast_down(ground, HSIM_SIMD_SCALAR,
                                                       (HsimVec3){corner.x, FLT_MAX, corner.z},
                                                       corner.y - 1e-3f)
                                     .triangle,
                                 NO_TRIANGLE);
    }
    hsim_ground_destroy(ground, &allocator);
    assert_int_equal(counter.live, 0);
    triangles_free(list);
    return shape;
}

static float hills(float x, float z)
{
    return 3 * sinf(x / 9) * cosf(z / 7);
}

static void ground_takes_under_100_bytes_a_triangle(void **state)
{
    (void)state;
    TriangleList list = {0};
    triangles_add_square(&list, -100, -100, 200, 150, hills);
    check_build(&list);

    Random random = {.seed = 3};
    for (uint32_t count = 16; count < 30000; count *= 3) {
        list = random_triangles(&random, CENTRES[1], count);
        check_build(&list);
    }
    for (uint32_t i = 0; i < 5000; i++) {
        const float angle = (float)i * TAU_F / 5000;
        triangles_add(&list, (HsimVec3){0, 9, 0},
                      (HsimVec3){900 * cosf(angle), 0, 900 * sinf(angle)},
                      (HsimVec3){900 * cosf(angle + 0.001f), 0, 900 * sinf(angle + 0.001f)});
    }
    check_build(&list);
}

static void triangles_of_every_size_on_one_spot_keep_the_tree_shallow(void **state)
{
    (void)state;
    TriangleList list = {0};
    for (float size = 9000; size > 1e-15f; size *= 0.995f)
        triangles_add(&list, (HsimVec3){0}, (HsimVec3){size, 0, 0}, (HsimVec3){0, 0, size});
    assert_true(check_build(&list).depth > 8);
}

static void copies_of_a_triangle_are_not_searched(void **state)
{
    (void)state;
    TriangleList list = {0};
    for (uint32_t i = 0; i < 20000; i++)
        triangles_add_square(&list, 0, 0, 5, 1, hills);
    assert_in_range(check_build(&list).triangles, 2, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertical_rays_find_what_a_full_search_finds),
        cmocka_unit_test(rays_find_what_a_full_search_finds),
        cmocka_unit_test(capsules_find_what_a_full_search_finds),
        cmocka_unit_test(boxes_find_what_a_full_search_finds),
        cmocka_unit_test(a_capsule_is_pushed_out_by_the_shortest_way),
        cmocka_unit_test(an_axis_right_on_an_edge_is_pushed_off_the_face),
        cmocka_unit_test(ground_takes_under_100_bytes_a_triangle),
        cmocka_unit_test(triangles_of_every_size_on_one_spot_keep_the_tree_shallow),
        cmocka_unit_test(copies_of_a_triangle_are_not_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
