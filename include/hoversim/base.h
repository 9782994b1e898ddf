/* Versions, limits, errors, memory and the plain types that every topic shares. */
#ifndef HOVERSIM_BASE_H
#define HOVERSIM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(HSIM_BUILDING_DLL)
#define HSIM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HSIM_API __attribute__((visibility("default")))
#else
#define HSIM_API
#endif

#ifdef __cplusplus
#define HSIM_BEGIN_DECLS extern "C" {
#define HSIM_END_DECLS }
#else
#define HSIM_BEGIN_DECLS
#define HSIM_END_DECLS
#endif

HSIM_BEGIN_DECLS

/** The release that these headers belong to. */
#define HSIM_VERSION "2.0.0"
/** Its three parts, for use in #if. */
#define HSIM_VERSION_MAJOR 2
#define HSIM_VERSION_MINOR 0
#define HSIM_VERSION_PATCH 0
/** Releases that have the same behaviour version turn the same commands into the same state, bit
 * for bit. */
#define HSIM_BEHAVIOUR_VERSION 2

#define HSIM_MAX_BIKES 256
#define HSIM_MAX_LAPS 1000
#define HSIM_MIN_TICK_RATE 30
#define HSIM_MAX_TICK_RATE 240
#define HSIM_DEFAULT_TICK_RATE 60
/** The highest tick that a world can reach, which is 145 years at the highest tick rate. */
#define HSIM_MAX_TICK (UINT64_C(1) << 40)
/** The largest absolute value of any coordinate of a bike, a track or a sample point. */
#define HSIM_WORLD_LIMIT_M 10000.0f
/** The largest absolute value of any component of a bike's velocity. */
#define HSIM_MAX_SPEED_M_S 500.0f
/** The largest multiplier of a pad, a burst or a bike's meter boost. */
#define HSIM_MAX_BOOST 10.0f
#define HSIM_MAX_JSON_BYTES ((size_t)64 * 1024 * 1024)
#define HSIM_MAX_TRIANGLES 10000000

typedef enum HsimStatus {
    HSIM_OK,
    HSIM_ERROR_BAD_ARGUMENT, /**< NULL, or a value outside its stated range */
    HSIM_ERROR_NOT_FINITE,   /**< NaN or infinity */
    HSIM_ERROR_STALE_ID,     /**< no bike in this world has the id */
    HSIM_ERROR_FULL,         /**< no free bike slot, or the world already has a recorder */
    HSIM_ERROR_LIMIT,        /**< past one of the library's limits */
    HSIM_ERROR_NO_MEMORY,
    HSIM_ERROR_IO,          /**< a file could not be read */
    HSIM_ERROR_UNSUPPORTED, /**< content that is not simulated, or a vector unit that is absent */
    HSIM_ERROR_BAD_TRACK,
    HSIM_ERROR_BAD_SCRIPT,
    HSIM_ERROR_BAD_SAVE,
    HSIM_ERROR_BAD_REPLAY,
    HSIM_ERROR_MISMATCH, /**< made on another track or with other settings */
    HSIM_ERROR_VERSION,  /**< another behaviour version, or a newer format */
    HSIM_ERROR_DESYNC,   /**< re-simulation did not match the recorded hashes */
    HSIM_ERROR_BAD_BIKE  /**< bad content in a bike file */
} HsimStatus;

/* A static assertion that also works in C99. If it fails, compile without -fshort-enums. */
typedef char hsim_needs_32_bit_enums[sizeof(HsimStatus) == sizeof(uint32_t) ? 1 : -1];

#define HSIM_MESSAGE_SIZE 512

/** Why a call failed. A call that succeeds leaves it alone. */
typedef struct HsimError {
    HsimStatus status;
    /** One line, free of control characters: where, what was wanted and what was found. */
    char message[HSIM_MESSAGE_SIZE];
} HsimError;

/** The host's memory allocator. Set both functions, or neither to use malloc and free. */
typedef struct HsimAllocator {
    /** Returns `size` bytes, aligned as malloc's are and with any contents, or NULL. */
    void *(*allocate)(void *context, size_t size);
    /** Frees memory that `allocate` returned. It is never called with NULL. */
    void (*release)(void *context, void *memory);
    void *context;
} HsimAllocator;

/** A vector unit, which is a SIMD instruction set. All give the same bits, and only their speed
 * differs. */
typedef enum HsimSimd {
    HSIM_SIMD_WIDEST, /**< the widest that this machine has */
    HSIM_SIMD_SCALAR,
    HSIM_SIMD_SSE2,
    HSIM_SIMD_AVX2,
    HSIM_SIMD_AVX512,
    HSIM_SIMD_NEON,
    HSIM_SIMD_WASM,
    HSIM_SIMD_COUNT
} HsimSimd;

typedef struct HsimVec3 {
    float x, y, z;
} HsimVec3;

typedef struct HsimQuat {
    float x, y, z, w;
} HsimQuat;

/** A position and an attitude, which is Ry(yaw) Rx(pitch) Rz(roll). */
typedef struct HsimPose {
    HsimVec3 position;
    float yaw;   /**< about world +Y: forward is (sin yaw, 0, cos yaw) */
    float pitch; /**< above 0 is nose down */
    float roll;  /**< above 0 raises starboard */
} HsimPose;

/** A collision filter, which decides which bikes interact. Two bikes interact if each one's
 * category shares a bit with the other's mask. Only then do they collide, feel each other's wakes
 * and splash rings, and keep clear of each other under the AI or in a respawn. A bike always feels
 * its own wake and rings.
 *
 * The water that a host samples or draws, and on which floats lie, is the water that a bike with
 * the default filter would feel. */
typedef struct HsimFilter {
    uint32_t category; /**< the categories that it is in, at least one; 1 by default */
    uint32_t mask;     /**< those that it interacts with; all by default, 0 for a ghost */
} HsimFilter;

#define HSIM_DEFAULT_CATEGORY 1u
#define HSIM_ALL_CATEGORIES 0xffffffffu

/** An immutable course: sea, ground, gates, racing line and pads. */
typedef struct HsimTrack HsimTrack;
/** Bikes, their wakes and a race, on one track. */
typedef struct HsimWorld HsimWorld;
/** A handle to a bike, made of its slot and a generation counter. Zero means no bike. An id does
 * not say which world it came from, so in another world it may name a different bike. */
typedef uint32_t HsimBikeId;

/* ---- Versions and utilities ---- */

/** Returns the HSIM_VERSION of the library that is running. */
HSIM_API const char *hsim_version(void);

/** Returns the HSIM_BEHAVIOUR_VERSION of the library that is running. */
HSIM_API uint32_t hsim_behaviour_version(void);

/** Returns what a status means, as static text. It is useful after a call that takes no
 * HsimError. */
HSIM_API const char *hsim_status_message(HsimStatus status);

/** Returns whether this build can use a vector unit on this machine. A unit that was compiled with
 * fused multiply-adds is not available, because its results would differ. */
HSIM_API bool hsim_simd_available(HsimSimd simd);

/** Returns the name of a vector unit: "widest", "scalar", "sse2", "avx2", "avx512", "neon" or
 * "wasm". Any other value gives NULL. */
HSIM_API const char *hsim_simd_name(HsimSimd simd);

/** Returns a pose's attitude as the quaternion that turns bike axes into world axes. It is the
 * identity if `pose` is NULL, or if an angle is not finite or lies beyond 1,000 radians. */
HSIM_API HsimQuat hsim_pose_orientation(const HsimPose *pose);

HSIM_END_DECLS

#endif
