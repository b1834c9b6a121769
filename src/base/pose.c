#include "troupe/maths.h"

static float unscale_axis(float value, float scale) {
    return scale != 0 ? value / scale : 0;
}

static trp_vec3 unscale(trp_vec3 v, trp_vec3 scale) {
    return (trp_vec3){unscale_axis(v.x, scale.x), unscale_axis(v.y, scale.y), unscale_axis(v.z, scale.z)};
}

trp_vec3 trp_pose_unapply(const trp_pose *pose, trp_vec3 point) {
    return unscale(trp_quat_rotate(trp_quat_inverse(pose->rotation), trp_vec3_sub(point, pose->position)), pose->scale);
}

trp_pose trp_pose_combine(const trp_pose *parent, const trp_pose *child) {
    return (trp_pose){
        .position = trp_pose_apply(parent, child->position),
        .rotation = trp_quat_mul(parent->rotation, child->rotation),
        .scale = trp_vec3_mul(parent->scale, child->scale),
    };
}

trp_pose trp_pose_relative(const trp_pose *parent, const trp_pose *outer) {
    return (trp_pose){
        .position = trp_pose_unapply(parent, outer->position),
        .rotation = trp_quat_normalize(trp_quat_mul(trp_quat_inverse(parent->rotation), outer->rotation)),
        .scale = unscale(outer->scale, parent->scale),
    };
}

trp_pose trp_pose_lerp(const trp_pose *from, const trp_pose *to, float t) {
    return (trp_pose){
        .position = trp_vec3_lerp(from->position, to->position, t),
        .rotation = trp_quat_slerp(from->rotation, to->rotation, t),
        .scale = trp_vec3_lerp(from->scale, to->scale, t),
    };
}
