#include "lighting.h"

#include "bridge.h"

#include <string.h>

void put_lighting(const mote_lighting *lighting) {
    begin_object("lighting");
    put_floats("ambient", lighting->ambient, 3);
    begin_object("sun");
    put_floats("direction", lighting->sun_direction, 3);
    put_floats("color", lighting->sun_color, 3);
    end();
    begin_list("points");
    for (const mote_point_light *each = lighting->points; each < lighting->points + lighting->point_count; each++) {
        begin_object(NULL);
        put_floats("position", each->position, 3);
        put_number("range", each->range);
        put_floats("color", each->color, 3);
        end();
    }
    end();
    begin_object("fog");
    put_floats("color", lighting->fog.color, 3);
    put_number("near", lighting->fog.near_depth);
    put_number("far", lighting->fog.far_depth);
    put_number("density", lighting->fog.density);
    end();
    end();
}

void EXPORT(daylight)(void) {
    mote_lighting daylight = mote_daylight(MOTE_AXES_Y_UP);
    begin_object(NULL);
    put_lighting(&daylight);
    end();
}

static const float *take(const float *numbers, float *to, int count) {
    memcpy(to, numbers, (size_t)count * sizeof *to);
    return numbers + count;
}

/* `numbers` are in the order of flattenLighting. */
void EXPORT(world_set_lighting)(mote_world *world, const float *numbers, int point_count) {
    mote_lighting lighting = {.point_count = point_count};
    numbers = take(take(take(numbers, lighting.ambient, 3), lighting.sun_direction, 3), lighting.sun_color, 3);
    mote_fog *fog = &lighting.fog;
    numbers = take(take(take(take(numbers, fog->color, 3), &fog->near_depth, 1), &fog->far_depth, 1), &fog->density, 1);
    for (int i = 0; i < point_count && i < MOTE_MAX_POINT_LIGHTS; i++) {
        mote_point_light *light = &lighting.points[i];
        numbers = take(take(take(numbers, light->position, 3), &light->range, 1), light->color, 3);
        light->inverse_square = *numbers++;
    }
    mote_world_set_lighting(world, &lighting);
}
