#include "draw/lights.h"

/* About how much of the picture it brightens, and by how much. */
static float prominence(const mote_view *view, const mote_point_light *light) {
    float squared = 0, reach = light->range * light->range;
    EACH_AXIS(axis) {
        float away = light->position[axis] - view->position[axis];
        squared += away * away;
    }
    return (light->color[0] + light->color[1] + light->color[2]) * reach / (reach + (view->parallel ? 1 : squared));
}

void mote_light_frame(drawer *d) {
    mote_lighting *all = &d->lighting;
    *all = d->world->lighting;
    d->frame.lighting = all;
    float ranks[MOTE_MAX_POINT_LIGHTS];
    const int first = all->point_count;
    for (int i = 0; i < d->frame.light_count; i++) {
        float rank = prominence(&d->frame.view, &d->frame.lights[i]);
        if (!(rank > 0)) continue;
        int place = all->point_count;
        for (; place > first && ranks[place - 1] < rank; place--) {
            if (place < MOTE_MAX_POINT_LIGHTS)
                all->points[place] = all->points[place - 1], ranks[place] = ranks[place - 1];
        }
        if (place < MOTE_MAX_POINT_LIGHTS) all->points[place] = d->frame.lights[i], ranks[place] = rank;
        all->point_count = MIN(all->point_count + 1, MOTE_MAX_POINT_LIGHTS);
    }
}
