/* The constants of the ride model that a driver has to know to steer it. */
#ifndef HSIM_BIKE_HANDLING_H
#define HSIM_BIKE_HANDLING_H

#include "math/scalar.h"

/* An intent is rounded to this many steps from 0 to 1. */
#define AXIS_STEPS 32000.0f
#define BRAKE_STEPS 250.0f

#define FULL_PITCH_RAD ((float)(30.0 * RADIANS_PER_DEGREE))
/* A take-off is graded best at 14 degrees nose up. */
#define BEST_TAKE_OFF_PITCH_RAD (-0.24f)

/* Flight allows only lining up a landing. */
#define TURN_SHARE_ON_WATER 1.1f
#define TURN_SHARE_IN_AIR 0.3f
/* The solid hull's moment about Y, per kilogram. */
#define YAW_INERTIA_M2 0.32825f
/* Without the part that grows with speed, full lock would be a spin of 1 m radius. */
#define YAW_DAMPING_PER_S 2.5f
#define YAW_DAMPING_PER_M 0.25f

#define DRIFT_MIN_STEER 0.1f
/* A slower drift neither starts nor charges, so spinning on the spot earns nothing. */
#define DRIFT_MIN_SPEED_M_S 8.0f
#define DRIFT_GRIP_SHARE 0.35f
/* A drift turns by itself, and the stick only widens or tightens it. */
#define DRIFT_OWN_STEER 0.45f
#define DRIFT_STICK_SHARE 0.25f
/* A drift's charge is the angle that it has turned. It earns the best mini-turbo at the first of
 * these, and stops counting at the second. */
#define DRIFT_TOP_TIER_RAD 2.8f
#define MAX_DRIFT_CHARGE_RAD 3600.0f

#endif
