#include "base/float_mode.h"
#include "math/geometry.h"

HsimQuat hsim_pose_orientation(const HsimPose *pose)
{
    const FloatMode host = float_mode_enter();
    HsimQuat rotation = {0.0f, 0.0f, 0.0f, 1.0f};
    if (pose && vec_within((HsimVec3){pose->yaw, pose->pitch, pose->roll}, MAX_ANGLE_RAD))
        rotation = quat_from_attitude(pose->yaw, pose->pitch, pose->roll);
    FLOAT_MODE_SETTLE(rotation);
    float_mode_leave(host);
    return rotation;
}
