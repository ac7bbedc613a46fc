#include "compile/shader.h"

#include "base/hash.h"
#include "compile/pixels.h"
#include "program/split.h"

/* Beside the channels and maps, these keep a shader within what WebGL 2 compiles quickly. */
enum { MAX_SAMPLES = 32, MAX_PIXEL_OPERATIONS = 2048 };

static bool is_within_limits(compilation *c, const drawing_plan *draw, const split_graph *split) {
    const mote_node *list = mote_node_member(draw->object, "shade");
    int operations = split->pixel.uniform_count + split->pixel.page_count;
    if (!list) return true;
    if (split->channel_count > MOTE_MAX_CHANNELS) {
        refuse(c, list,
               "shading may use at most %d numbers that differ between particles or instances, and this uses more; "
               "make some of them constants, or combine them before they meet a pixel's names",
               MOTE_MAX_CHANNELS);
    } else if (split->sample_count > MAX_SAMPLES) {
        refuse(c, list, "shading may read textures at most %d times a pixel, and this does %d", MAX_SAMPLES,
               split->sample_count);
    } else if (operations > MAX_PIXEL_OPERATIONS) {
        refuse(c, list, "shading may take at most %d operations a pixel, and this takes %d", MAX_PIXEL_OPERATIONS,
               operations);
    } else {
        return true;
    }
    return false;
}

static const mote_map *keep_maps(compilation *c, const map_list *list) {
    mote_map *kept = mote_keep(c, (size_t)list->count, sizeof *kept);
    for (int i = 0; kept && i < list->count; i++) {
        kept[i] = list->maps[i].map;
        if (list->maps[i].given && !list->maps[i].is_read)
            mote_problem(&c->problems, MOTE_OK, list->maps[i].given->key_start, "nothing reads the map \"%.60s\"",
                         list->maps[i].name);
    }
    return kept;
}

static uint64_t identify(const drawing_plan *draw, const shaded_pixel *built, const split_graph *split) {
    const map_list *list = &draw->shading->textures;
    uint64_t id = hash_word(hash_word(split->hash, built->is_lit * 2U + built->refracts), (uint64_t)list->count);
    for (int i = 0; i < list->count; i++)
        id = hash_word(id, list->maps[i].map.repeats * 2U + list->maps[i].map.nearest);
    return id;
}

static const mote_shader *make_shader(stage *s, const drawing_plan *draw, const shaded_pixel *built,
                                      const split_graph *split) {
    const map_list *list = &draw->shading->textures;
    mote_shader *made = mote_keep(s->c, 1, sizeof *made);
    shader_code *code = mote_keep(s->c, 1, sizeof *code);
    if (!made || !code) return NULL;
    *code = (shader_code){.is_linear = built->is_lit, built->stays_within_texture, mote_kernels_for};
    for (int tier = 0; tier < LIGHT_TIERS; tier++) {
        bool has_fewer = built->is_lit && tier + 1 < LIGHT_TIERS;
        code->pixel[tier] =
            has_fewer
                ? mote_graph_split(s->g, built->first, built->outputs, draw->made->kind, lights_of_tier(tier)).pixel
                : split->pixel;
    }
    *made = (mote_shader){identify(draw, built, split),
                          (split->channel_count + 3) / 4 * 4,
                          list->count,
                          keep_maps(s->c, list),
                          built->is_lit,
                          built->refracts,
                          code};
    return made;
}

void mote_place_intensity(stage *s, figure *of) {
    enum { BRIGHTEST = 64 }; /* then an intensity of 1 keeps ten bits */
    const shade_plan *plan = of->draw->shading;
    mote_material *material = &of->draw->made->material;
    if (!plan || plan->is_needed || !plan->adds_light || material->shader) return;
    if (s->mode == STEPPED) {
        float most = graph_range(s->g, of->intensity.c[0]).high;
        material->intensity = most > 1 && most <= BRIGHTEST ? most : 1;
        if (!(most <= BRIGHTEST)) return;
    }
    of->opacity = COMPUTE(&(site){s}, "saturate(shown) * own / most", {"shown", of->opacity}, {"own", of->intensity},
                          {"most", constant_term(s->g, material->intensity)});
    of->intensity = number_term(ONE);
}

void mote_compile_shader(stage *s, const figure *of) {
    const drawing_plan *draw = of->draw;
    if (!draw->shading) return;
    bool is_needed = s->mode == STEPPED || s->layout->surveying ? draw->shading->is_needed || of->intensity.c[0] != ONE
                                                                : draw->made->material.shader != NULL;
    if (!is_needed) return;
    const shaded_pixel built = mote_build_pixel(s, of);
    if (s->layout->surveying || s->c->problems.errors) return;
    split_graph split = mote_graph_split(s->g, built.first, built.outputs, draw->made->kind, MOTE_MAX_POINT_LIGHTS);
    mote_material *material = &draw->made->material;
    if (s->mode == STEPPED) {
        if (is_within_limits(s->c, draw, &split)) material->shader = make_shader(s, draw, &built, &split);
    } else if (material->shader && material->shader->id != identify(draw, &built, &split)) {
        /* In free flight the graph has folded differently, and one shader must serve both. */
        s->layout->made->can_fly = false;
    }
    for (int i = 0; i < channels_of(draw->made); i++) {
        node value = i < split.channel_count ? split.channels[i] : ZERO;
        mote_add_root(s, mote_graph_limit(s->g, value, -FLT_MAX, FLT_MAX), ROOT_OUTPUT);
    }
}
