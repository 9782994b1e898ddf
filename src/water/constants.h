/* The numbers of the water model. The shader's copy is generated from this file, so each is one
 * line of `#define NAME literal`. Seconds are water seconds. */
#ifndef HSIM_WATER_CONSTANTS_H
#define HSIM_WATER_CONSTANTS_H

/* ---- Waves ---- */

/* Shorter waves are chop. */
#define SWELL_WAVELENGTH_M 30.0f
/* At 1, crests would fold over. */
#define FOLD_LIMIT 0.85f
/* Iterations that find the water that the pinch carries to a point. */
#define INVERSE_STEPS 4
/* One of them is left out of a sea so gentle that it could not move any height by this much. */
#define INVERSE_TOLERANCE_M 0.00095f
/* Keeps slopes finite where crests do fold. */
#define MIN_JACOBIAN 0.05f
/* A point is split into whole cells and a remainder, so that far phases keep their precision. */
#define PHASE_CELL_M 512.0f

/* ---- Shore ---- */

#define SHORE_CELLS 512
#define SHORE_MARGIN_M 8.0f
/* Ground wholly this far above the water is an arch, and calms nothing. */
#define SHORE_ARCH_HEIGHT_M 6.0f
/* The bed that the waves feel is never steeper, so that a cliff makes no step in the water. */
#define SHORE_MAX_BED_SLOPE 1.0f
/* Swell feels the bed from this depth, and grows by Green's law up to a bound. */
#define SHOAL_DEPTH_M 14.0f
#define SHOAL_MAX_GAIN 1.3f
/* Depth limits the size of the swell to this share. */
#define BREAKING_RATIO 0.78f
#define BREAKING_MIN_SWELL_M 0.2f

/* Breakers live in shallower water, and their troughs stay off the bed. */
#define SURF_DEPTH_M 4.5f
#define SURF_DEPTH_SHARE 0.5f
#define SURF_AMPLITUDE_M 0.7f
#define SURF_WAVELENGTH_M 9.0f
#define SURF_SPEED_M_S 3.5f
/* The surf follows the size of the swell against this one, within bounds. */
#define SURF_SWELL_M 2.72f
#define SURF_MIN_DRIVE 0.35f
#define SURF_MAX_DRIVE 1.6f
/* The second harmonic steepens the landward face. */
#define SURF_HARMONIC 0.26f

/* ---- Stamps and rings ---- */

/* A ridge ends this many widths from its crest. */
#define RIDGE_CUT 6.0f

#define STAMP_END_FADE_M 6.0f
#define STAMP_DEPTH_SHARE 0.6f
/* The run-out as a share of the run-up. */
#define STAMP_RUN_OUT 0.6f
/* The share of the run-up left when it is fully grown, and of the run-out done when it fades. */
#define STAMP_GROWN 0.55f
#define STAMP_FADING 0.25f

#define RING_SPEED_M_S 7.0f
#define RING_WIDTH_M 2.2f
#define RING_LIFE_S 3.5f
#define RING_GROWTH_S 0.25f
/* Lighter touches make no ring. */
#define RING_MIN_IMPACT_M_S 3.0f
/* Metres of ring for each m/s of impact. */
#define RING_GAIN_S 0.06f
#define RING_MAX_AMPLITUDE_M 0.45f

/* ---- Wakes ---- */

#define TRAIL_SPACING_M 2.0f
/* A longer move in one tick is a teleport, and starts a new trail. */
#define TRAIL_RESET_M 6.0f
/* A hull lays a full wake up to this altitude, and less and less over the span above. */
#define TRAIL_FULL_ALTITUDE_M 0.5f
#define TRAIL_FADE_ALTITUDE_M 1.5f
/* An idling bike lays nothing. */
#define TRAIL_IDLE_SPEED_M_S 1.5f
#define TRAIL_FULL_SPEED_M_S 8.0f

#define WAKE_AMPLITUDE_M 0.6f
/* A point is projected onto these nodes of a trail. The wake fades out between the last two. */
#define WAKE_NODES 8
#define WAKE_NODE_SPACING_M 4.0f
/* Where the projection blends far stretches of a trail, this much ambiguity halves the wake. */
#define WAKE_AMBIGUITY_M2 3.0f
/* Only a bent trail has such places. They count as its chord shrinks between these two lengths. */
#define WAKE_STRAIGHT_CHORD_M 24.0f
#define WAKE_BENT_CHORD_M 20.0f
/* The amplitude grows no faster than this with the distance from the head. */
#define WAKE_HEAD_SLOPE 0.5f
/* The V opens behind the bike, and ends softly outside its ridges. */
#define WAKE_HALF_WIDTH_M 0.55f
#define WAKE_SPREAD 0.4f
#define WAKE_EDGE_M 0.7f
/* Nothing under the hull, and little far behind. */
#define WAKE_RAMP_PER_M 0.6f
#define WAKE_DECAY_PER_M 0.04f
/* Ripples across the wake. */
#define WAKE_SCALLOP_DEPTH 0.3f
#define WAKE_SCALLOP_RAD_PER_M 0.7f
#define WAKE_SCALLOP_RAD_PER_S 1.0f
/* An abandoned wake dissolves. The floor is taken from every gain, so that it ends at zero. */
#define WAKE_AGE_CONSTANT_S 3.0f
#define WAKE_GAIN_FLOOR 0.001f
/* A bike's own probes skip the nodes before this one, and so its newest 8 m of wake. */
#define WAKE_OWN_FIRST_NODE 2
/* They also prefer newer nodes to the last, by this much for each spacing between them. */
#define WAKE_OWN_TAIL_BIAS 0.5f

/* The sum of all wakes and rings is unchanged up to the start, and never uses up the headroom. */
#define WAKE_CAP_START_M 0.6f
#define WAKE_CAP_HEADROOM_M 0.4f
/* The sum fades to nothing between this depth and the waterline. */
#define WAKE_SHALLOWS_M 1.5f

#endif
