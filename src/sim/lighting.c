/* The lighting that a host gives its world. */
#include "base/axes.h"
#include "base/daylight.h"
#include "base/numbers.h"
#include "sim/failure.h"

mote_lighting mote_daylight(mote_axes axes) {
    mote_lighting daylight = usual_daylight;
    floats_to_host_axes(axes, daylight.sun_direction, daylight.sun_direction);
    return daylight;
}

static bool are_within(const float *numbers, int count, float least) {
    for (int i = 0; i < count; i++) {
        if (!is_within(numbers[i], least, FLT_MAX)) return false;
    }
    return true;
}

static const char *fault_of(const mote_lighting *lighting) {
    if (!lighting) return "the lighting is NULL";
    if (lighting->point_count < 0 || lighting->point_count > MOTE_MAX_POINT_LIGHTS)
        return "the count of point lights must be from 0 to 8";
    if (!are_within(lighting->ambient, 3, 0) || !are_within(lighting->sun_color, 3, 0))
        return "the ambient light and the sun's colour must be finite, and at least 0";
    if (!are_within(lighting->sun_direction, 3, -FLT_MAX)) return "the sun's direction must be finite";
    const mote_fog *fog = &lighting->fog;
    if (!are_within(fog->color, 3, 0) || !are_within(&fog->density, 1, 0))
        return "the fog's colour and density must be finite, and at least 0";
    if (!are_within(&fog->near_depth, 1, -FLT_MAX) || !are_within(&fog->far_depth, 1, fog->near_depth))
        return "the fog's depths must be finite, and its far one no less than its near one";
    for (const mote_point_light *each = lighting->points; each < lighting->points + lighting->point_count; each++) {
        if (!are_within(each->position, 3, -FLT_MAX)) return "a point light's position must be finite";
        if (!are_within(&each->range, 1, 0) || !are_within(each->color, 3, 0))
            return "a point light's range and colour must be finite, and at least 0";
        if (!is_within(each->inverse_square, 0, 1)) return "a point light's inverse_square must be 0 or 1";
    }
    return NULL;
}

mote_status mote_world_set_lighting(mote_world *world, const mote_lighting *lighting) {
    if (!world) return MOTE_ERROR_ARGUMENT;
    const char *fault = fault_of(lighting);
    if (fault) return mote_world_fail(world, MOTE_ERROR_ARGUMENT, "%s", fault);
    world->lighting = *lighting;
    return MOTE_OK;
}
