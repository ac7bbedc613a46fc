#include "draw/lights.h"

#include "base/srgb.h"
#include "draw/bounds.h"

void mote_request_lights(drawer *d) {
    size_t most = 0;
    d->light_requests.count = d->gpu_lights.count = 0;
    for (size_t i = 0; i < d->world->troupes.count; i++) most += d->world->troupes.items[i]->effect->has_lights;
    if (!most) return;
    most = 0;
    EACH_INSTANCE(owner, d->world) {
        if (!owner->troupe->effect->has_lights) continue;
        EACH_EMITTER(state, owner) most += (size_t)emitter_of(state)->drawing_count;
    }
    /* The stores point to the requests, so these must not move. */
    if (!drawer_reserve(d, &d->light_requests, most)) return;
    EACH_INSTANCE(owner, d->world) {
        if (!owner->troupe->effect->has_lights || owner->controls.hidden) continue;
        EACH_EMITTER(state, owner) {
            const emitter *e = emitter_of(state);
            for (int k = 0; k < e->drawing_count && state->particles.living; k++) {
                if (e->drawings[k].type != DRAW_LIGHT) continue;
                if (!owner->why_on_cpu) {
                    drawer_push(d, &d->gpu_lights, d->world->gpu->read_lights(d, &state->particles, &e->drawings[k]));
                    continue;
                }
                record_request *made = &d->light_requests.items[d->light_requests.count++];
                *made = request_for(&e->drawings[k], false);
                make_request(&state->particles, made);
            }
        }
    }
}

static bool reaches_view(const mote_view *view, const mote_point_light *light) {
    view_place at = place_in_view(view, light->position);
    for (int side = 0; side < 2; side++) {
        float half = view->half_height * (side ? 1 : view->aspect), beyond = fabsf(side ? at.up : at.across);
        beyond = view->parallel ? beyond - half : (beyond - half * at.depth) / sqrtf(1 + half * half);
        if (beyond > light->range) return false;
    }
    return at.depth + light->range >= view->near_plane && at.depth - light->range <= view->far_plane;
}

static void add_light(drawer *d, const mote_sprite *record, const drawing *of, bool culls) {
    mote_point_light made = {.range = record->width, .inverse_square = of->is_inverse_square};
    float alpha = record->color[3], strength = alpha / UINT16_MAX * record->height;
    if (!(strength > 0 && made.range > 0)) return;
    EACH_AXIS(axis) {
        made.position[axis] = record->position[axis];
        made.color[axis] = srgb_decode(MIN((float)record->color[axis] / alpha, 1)) * strength;
    }
    if (!culls || reaches_view(&d->frame.view, &made)) d->lights.items[d->frame.light_count++] = made;
}

static void gather_lights(drawer *d, bool culls) {
    record_request *requests = d->light_requests.items;
    size_t count = 0;
    for (size_t i = 0; i < d->light_requests.count; i++) count += (size_t)requests[i].count;
    size_t all = count;
    for (size_t i = 0; i < d->gpu_lights.count; i++) all += (size_t)d->gpu_lights.items[i].count;
    if (!all || d->memory.has_run_out || !drawer_reserve(d, &d->light_records, count) ||
        !drawer_reserve(d, &d->lights, all))
        return;
    mote_sprite *next = d->light_records.items;
    for (size_t i = 0; i < d->light_requests.count; next += requests[i++].count) requests[i].records = (char *)next;
    mote_records_write(&d->writer, count);
    next = d->light_records.items;
    for (size_t i = 0; i < d->light_requests.count; i++) {
        requests[i].records = NULL;
        for (int k = 0; k < requests[i].count; k++) add_light(d, next++, requests[i].drawing, culls);
    }
    for (size_t i = 0; i < d->gpu_lights.count; i++) {
        const light_run *run = &d->gpu_lights.items[i];
        for (int k = 0; k < run->count; k++) add_light(d, &run->records[k], run->drawing, culls);
    }
    d->frame.lights = d->lights.items;
}

/* About how much of the picture it brightens, and by how much. */
static float prominence(const mote_view *view, const mote_point_light *light) {
    float squared = 0, reach = light->range * light->range;
    EACH_AXIS(axis) {
        float away = light->position[axis] - view->position[axis];
        squared += away * away;
    }
    return (light->color[0] + light->color[1] + light->color[2]) * reach / (reach + (view->parallel ? 1 : squared));
}

void mote_light_frame(drawer *d, bool culls) {
    gather_lights(d, culls);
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
