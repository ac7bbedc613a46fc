/* Structs arrive as plain arguments, in the order that src/flatten.ts gives them. */
#ifndef MOTE_WEB_ARGUMENTS_H
#define MOTE_WEB_ARGUMENTS_H

#define TRANSFORM_ARGUMENTS double x, double y, double z, float qx, float qy, float qz, float qw, float scale
#define TRANSFORM_MEMBERS .position = {x, y, z}, .rotation = {qx, qy, qz, qw}, .scale = scale

#define CONTROLS_ARGUMENTS                                                                                             \
    float red, float green, float blue, float opacity, bool hidden, float quality, float thin_from, float thin_to,     \
        float sleep_after, int priority, uint32_t groups
#define CONTROLS_MEMBERS                                                                                               \
    .tint = {red, green, blue}, .opacity = opacity, .hidden = hidden, .quality = quality, .thin_from = thin_from,      \
    .thin_to = thin_to, .sleep_after = sleep_after, .priority = priority, .groups = groups

#define CAMERA_ARGUMENTS                                                                                               \
    double x, double y, double z, double target_x, double target_y, double target_z, float up_x, float up_y,           \
        float up_z, float fov, float height, float aspect, float near_plane, float far_plane
#define CAMERA_MEMBERS                                                                                                 \
    .position = {x, y, z}, .target = {target_x, target_y, target_z}, .up = {up_x, up_y, up_z}, .fov = fov,             \
    .height = height, .aspect = aspect, .near_plane = near_plane, .far_plane = far_plane

#endif
