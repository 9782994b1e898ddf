#include "surface/platforms.h"

#include "ground/placement.h"

#define MAX_MOVE_S 3600
#define MAX_MOVE_TICKS (MAX_MOVE_S * HSIM_MAX_TICK_RATE)
/* Any rotation that a command sets is of unit length, so a far shorter one counts as all zeros. */
#define MIN_ROTATION_SQUARED 0.25f

static const Field UNIT_QUAT[] = {
    FIELD(HsimQuat, x, -1, 1),
    FIELD(HsimQuat, y, -1, 1),
    FIELD(HsimQuat, z, -1, 1),
    FIELD(HsimQuat, w, -1, 1),
};
static const FieldTable UNIT_QUAT_FIELDS = FIELD_TABLE(HsimQuat, UNIT_QUAT);

static const Field TRANSFORM[] = {
    FIELD_NESTED(RigidTransform, position, hsim_position_fields),
    FIELD_NESTED(RigidTransform, rotation, UNIT_QUAT_FIELDS),
};
static const FieldTable TRANSFORM_FIELDS = FIELD_TABLE(RigidTransform, TRANSFORM);

static const Field STATE[] = {
    FIELD_NESTED(PlatformState, pose, TRANSFORM_FIELDS),
    FIELD_NESTED(PlatformState, last_pose, TRANSFORM_FIELDS),
    FIELD_NESTED(PlatformState, target, TRANSFORM_FIELDS),
    FIELD(PlatformState, ticks_left, 0, MAX_MOVE_TICKS),
    FIELD(PlatformState, off, 0, 1),
};
const FieldTable hsim_platform_state_fields = FIELD_TABLE(PlatformState, STATE);

static const Field MOVE[] = {
    FIELD_NESTED(HsimPlatformMove, position, hsim_position_fields),
    FIELD_NESTED(HsimPlatformMove, rotation, hsim_rotation_fields),
    FIELD(HsimPlatformMove, duration, 0, MAX_MOVE_S),
    FIELD(HsimPlatformMove, off, 0, 1),
    FIELD_RESERVED(HsimPlatformMove),
};
const FieldTable hsim_platform_move_fields = FIELD_TABLE(HsimPlatformMove, MOVE);

static PosedPlatform standing_at(const RigidShape *shape, RigidTransform transform)
{
    const PosedShape posed = posed_at_rest(shape, transform);
    return (PosedPlatform){
        .posed = posed, .rotation = transform.rotation, .bounds = hsim_posed_bounds(&posed)};
}

static HsimStatus build_one(PlatformSet *set, const HsimTrackDef *def, uint32_t index,
                            HsimError *error)
{
    const HsimPlatform *platform = &def->platforms[index];
    Buffer triangles = {.allocator = def->allocator};
    HsimStatus status = hsim_platform_gather(def, index, &triangles, error);
    if (status == HSIM_OK)
        status = hsim_rigid_shape_make(&set->shapes[index], &triangles, error);
    hsim_buffer_free(&triangles);
    set->at_rest[index] = standing_at(
        &set->shapes[index], (RigidTransform){platform->position, quat_unit(platform->rotation)});
    set->at_rest[index].floor_only = !platform->obstacle;
    return status;
}

HsimStatus hsim_platforms_build(PlatformSet *set, const HsimTrackDef *def, Arena *arena,
                                HsimError *error)
{
    *set = (PlatformSet){0};
    if (def->platform_count == 0)
        return HSIM_OK;
    set->shapes = hsim_arena_allocate(arena, def->platform_count, sizeof *set->shapes, error);
    set->at_rest = hsim_arena_allocate(arena, def->platform_count, sizeof *set->at_rest, error);
    if (!set->shapes || !set->at_rest)
        return HSIM_ERROR_NO_MEMORY;
    set->count = def->platform_count;
    HsimStatus status = HSIM_OK;
    for (uint32_t i = 0; status == HSIM_OK && i < set->count; i++)
        status = build_one(set, def, i, error);
    return status;
}

void hsim_platforms_free(PlatformSet *set, const HsimAllocator *allocator)
{
    for (uint32_t i = 0; i < set->count; i++)
        hsim_ground_destroy(set->shapes[i].ground, allocator);
}

/* The transform that a stored one stands for. */
static RigidTransform decode(const PlatformPool *pool, uint32_t index, RigidTransform stored)
{
    const HsimQuat q = stored.rotation;
    if (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w >= MIN_ROTATION_SQUARED)
        return (RigidTransform){stored.position, quat_unit(q)};
    const PosedPlatform *rest = &pool->set->at_rest[index];
    return (RigidTransform){rest->posed.position, rest->rotation};
}

/* A platform that went faster than a bike can has jumped: it swept nothing, and has no velocity. */
static void add_motion(PosedPlatform *platform, RigidTransform last, float tick_rate)
{
    const HsimVec3 travel = vec_sub(platform->posed.position, last.position);
    const HsimVec3 turn = rotation_vector_between(last.rotation, platform->rotation);
    const float sweep = vec_length(travel) + vec_length(turn) * platform->posed.shape->radius;
    if (sweep * tick_rate > HSIM_MAX_SPEED_M_S)
        return;
    platform->travel = travel;
    platform->turn = turn;
    platform->sweep = sweep;
    platform->posed.velocity = vec_scale(travel, tick_rate);
    platform->posed.angular_velocity = vec_scale(turn, tick_rate);
    platform->bounds = box_widen(platform->bounds, (HsimVec3){sweep, sweep, sweep});
}

static void refresh_one(const PlatformPool *pool, uint32_t index)
{
    const PlatformState *state = &pool->states[index];
    PosedPlatform *platform = &pool->posed[index];
    *platform = standing_at(&pool->set->shapes[index], decode(pool, index, state->pose));
    add_motion(platform, decode(pool, index, state->last_pose), (float)pool->tick_rate);
    if (state->off)
        platform->bounds = EMPTY_BOX;
}

void hsim_platforms_refresh(const PlatformPool *pool)
{
    for (uint32_t i = 0; i < pool->set->count; i++)
        refresh_one(pool, i);
}

/* At a steady speed, and turning the short way round. */
static RigidTransform part_way(RigidTransform from, RigidTransform to, float share)
{
    const HsimVec3 turn = vec_scale(rotation_vector_between(from.rotation, to.rotation), share);
    return (RigidTransform){
        vec_clamp(vec_lerp(from.position, to.position, share), HSIM_WORLD_LIMIT_M),
        quat_unit(quat_mul(quat_from_rotation_vector(turn), from.rotation))};
}

static bool have_same_bits(const RigidTransform *a, const RigidTransform *b)
{
    return memcmp((const uint8_t *)a, (const uint8_t *)b, sizeof *a) == 0;
}

void hsim_platforms_advance(const PlatformPool *pool)
{
    for (uint32_t i = 0; i < pool->set->count; i++) {
        PlatformState *state = &pool->states[i];
        if (state->ticks_left == 0 && have_same_bits(&state->pose, &state->last_pose))
            continue;
        state->last_pose = state->pose;
        if (state->ticks_left == 1)
            state->pose = state->target;
        else if (state->ticks_left > 1)
            state->pose = part_way(decode(pool, i, state->pose), decode(pool, i, state->target),
                                   1.0f / (float)state->ticks_left);
        state->ticks_left -= state->ticks_left > 0;
        refresh_one(pool, i);
    }
}

void hsim_platforms_start_move(const PlatformPool *pool, uint32_t index,
                               const HsimPlatformMove *move)
{
    PlatformState *state = &pool->states[index];
    state->target = (RigidTransform){move->position, quat_unit(move->rotation)};
    state->ticks_left = (uint32_t)max_f(round_f(move->duration * (float)pool->tick_rate), 1.0f);
    if (move->duration == 0.0f && (state->off || move->off)) {
        state->pose = state->last_pose = state->target;
        state->ticks_left = 0;
    }
    state->off = move->off;
    refresh_one(pool, index);
}

RigidTransform hsim_platform_transform(const PosedPlatform *platform, float lag)
{
    return (RigidTransform){
        vec_add_scaled(platform->posed.position, platform->travel, -lag),
        quat_mul(quat_from_rotation_vector(vec_scale(platform->turn, -lag)), platform->rotation)};
}
