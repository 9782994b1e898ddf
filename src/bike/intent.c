#include "base/float_mode.h"
#include "bike/bike.h"
#include "bike/handling.h"

/* Where each part of a packed intent begins. */
enum {
    AT_THROTTLE = 0,
    AT_STEER = 2,
    AT_PITCH = 4,
    AT_BRAKE = 6,
    AT_BUTTONS = 7
};

static uint8_t buttons_of(const HsimControlIntent *intent)
{
    return (uint8_t)((intent->boost ? BUTTON_BOOST : 0) | (intent->drift ? BUTTON_DRIFT : 0) |
                     intent->host_buttons << HOST_BUTTON_SHIFT);
}

HsimControlIntent hsim_intent_describe(const Intent *intent)
{
    return (HsimControlIntent){.throttle = intent->throttle,
                               .steer = intent->steer,
                               .pitch = intent->pitch,
                               .brake = intent->brake,
                               .boost = (intent->buttons & BUTTON_BOOST) != 0,
                               .drift = (intent->buttons & BUTTON_DRIFT) != 0,
                               .host_buttons = (uint8_t)(intent->buttons >> HOST_BUTTON_SHIFT)};
}

static void write_axis(uint8_t *bytes, float axis)
{
    const int16_t steps = (int16_t)round_f(clamp_f(axis, -1.0f, 1.0f) * AXIS_STEPS);
    memcpy(bytes, &steps, sizeof steps);
}

static float read_axis(const uint8_t *bytes)
{
    int16_t steps;
    memcpy(&steps, bytes, sizeof steps);
    return clamp_f((float)steps / AXIS_STEPS, -1.0f, 1.0f);
}

HsimPackedIntent hsim_intent_encode(const HsimControlIntent *intent)
{
    HsimPackedIntent packed;
    write_axis(packed.bytes + AT_THROTTLE, intent->throttle);
    write_axis(packed.bytes + AT_STEER, intent->steer);
    write_axis(packed.bytes + AT_PITCH, intent->pitch);
    packed.bytes[AT_BRAKE] = (uint8_t)round_f(clamp_f(intent->brake, 0.0f, 1.0f) * BRAKE_STEPS);
    packed.bytes[AT_BUTTONS] = buttons_of(intent);
    return packed;
}

Intent hsim_intent_decode(const HsimPackedIntent *packed)
{
    const uint8_t *bytes = packed->bytes;
    return (Intent){read_axis(bytes + AT_THROTTLE), read_axis(bytes + AT_STEER),
                    read_axis(bytes + AT_PITCH), min_f((float)bytes[AT_BRAKE] / BRAKE_STEPS, 1.0f),
                    bytes[AT_BUTTONS]};
}

HsimStatus hsim_intent_pack(const HsimControlIntent *intent, HsimPackedIntent *packed)
{
    if (!intent || !packed)
        return HSIM_ERROR_BAD_ARGUMENT;
    if (!is_finite(intent->throttle) || !is_finite(intent->steer) || !is_finite(intent->pitch) ||
        !is_finite(intent->brake))
        return HSIM_ERROR_NOT_FINITE;
    const FloatMode host = float_mode_enter();
    *packed = hsim_intent_encode(intent);
    float_mode_leave(host);
    return HSIM_OK;
}

HsimStatus hsim_intent_unpack(const HsimPackedIntent *packed, HsimControlIntent *intent)
{
    if (!packed || !intent)
        return HSIM_ERROR_BAD_ARGUMENT;
    const FloatMode host = float_mode_enter();
    const Intent decoded = hsim_intent_decode(packed);
    *intent = hsim_intent_describe(&decoded);
    float_mode_leave(host);
    return HSIM_OK;
}
