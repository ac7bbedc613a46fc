#include "language/pixel.h"

#include "language/objects.h"
#include "language/periods.h"
#include "program/split.h"

term mote_pixel_input(stage *s, input_source source, int index, int components) {
    /* Bounds spare each pixel the checks for overflow. */
    const value_range vast = {-1e15F, 1e15F}, unit = {0, 1};
    bool is_share = source == FROM_PIXEL && ((index >= PIXEL_COLOR && index < PIXEL_CELL) || index == PIXEL_FADE);
    term made = {.count = components};
    EACH_AXIS(axis)
        made.c[axis] = mote_graph_pixel_input(s->g, source, index + axis % components, is_share ? unit : vast);
    return made;
}

/* x less whole multiples of a count, with a margin for what interpolation does to a whole number. */
static node wrap_frame(graph *g, node x, int frames) {
    node laps = APPLY(g, OP_FLOOR, APPLY(g, OP_DIV, APPLY(g, OP_ADD, x, constant(g, 0.5)), constant(g, frames)));
    return APPLY(g, OP_SUB, x, APPLY(g, OP_MUL, laps, constant(g, frames)));
}

static bool is_in_step(const pixel *self, const named_map *of) {
    return of->frames == self->textures->own.frames;
}

/* For a map whose sheet is not like the draw's own. */
static node own_frame(stage *s, const named_map *of) {
    term frame = mote_limit(s->g, mote_drop_periods(s, s->pixel->frame, of->frames), -1e9F, 1e9F);
    return APPLY(s->g, OP_ADD, frame.c[0], constant(s->g, 1e-3));
}

static node cell_of(stage *s, const named_map *of, bool next) {
    const mote_texture *texture = of->map.texture;
    if (texture->columns * texture->rows == 1) return ZERO;
    node cell = is_in_step(s->pixel, of)
                    ? mote_pixel_input(s, FROM_PIXEL, next ? PIXEL_NEXT_CELL : PIXEL_CELL, 1).c[0]
                    : APPLY(s->g, OP_ADD, APPLY(s->g, OP_FLOOR, own_frame(s, of)), next ? ONE : ZERO);
    return of == &s->pixel->textures->own ? cell : wrap_frame(s->g, cell, of->frames);
}

texel mote_read_frame(const site *at, named_map *from, term place, bool next) {
    stage *s = at->s;
    const term white = vector_term(ONE, ONE, ONE);
    from->is_read = true;
    if (!from->map.texture || (from->is_white && from->is_opaque)) return (texel){white, number_term(ONE)};
    /* A texture that has scrolled for hours would otherwise move in jerks. */
    if (from->map.repeats) place = mote_drop_periods(s, place, 1);
    node read[SAMPLE_RESULTS];
    mote_graph_sample(s->g, map_index(s->pixel->textures, from), place.c[0], place.c[1], cell_of(s, from, next), read);
    term color = from->is_grey ? vector_term(read[0], read[0], read[0]) : vector_term(read[0], read[1], read[2]);
    return (texel){from->is_white ? white : color, number_term(from->is_opaque ? ONE : read[3])};
}

/* A channel that is the same in both frames, such as the white of a white texture, costs nothing. */
static term mix(graph *g, term from, term to, term share) {
    return memcmp(from.c, to.c, sizeof from.c) == 0 ? from : mote_mix(g, from, to, share);
}

/* Each frame's picture is carried along by its motion, to meet the other's. */
static texel cross_fade(const site *at, named_map *from, term place) {
    stage *s = at->s;
    graph *g = s->g;
    term fade = mote_pixel_input(s, FROM_PIXEL, PIXEL_FADE, 1), places[2] = {place, place};
    if (is_in_step(s->pixel, from)) {
        const term times[] = {fade, COMBINE(g, OP_SUB, fade, number_term(ONE))};
        for (int i = 0; i < 2; i++)
            places[i] = COMBINE(g, OP_SUB, place, COMBINE(g, OP_MUL, s->pixel->drift[i], times[i]));
    } else {
        node frame = own_frame(s, from);
        fade = number_term(APPLY(g, OP_SUB, frame, APPLY(g, OP_FLOOR, frame)));
    }
    texel first = mote_read_frame(at, from, places[0], false), second = mote_read_frame(at, from, places[1], true);
    term color = mix(g, first.color, second.color, fade);
    return (texel){color, mix(g, first.alpha, second.alpha, fade)};
}

texel mote_read_texture(const site *at, named_map *from, term place) {
    graph *g = at->s->g;
    if (!from || !from->map.texture) return (texel){ZERO_VECTOR, number_term(ZERO)};
    texel read = from->fades ? cross_fade(at, from, place) : mote_read_frame(at, from, place, false);
    if (from->map.texture->as_stored || from->is_white || from->is_opaque) return read;
    term share = COMBINE(g, OP_DIV, number_term(ONE), COMBINE(g, OP_MAX, read.alpha, constant_term(g, 1e-6)));
    return (texel){COMBINE(g, OP_MUL, read.color, share), read.alpha};
}

named_map *mote_map_field(const site *at, const char *key) {
    const mote_node *name = mote_text(at->s->c, at->object, key);
    return name ? mote_find_map(at->s->c, at->s->pixel->textures, name->string, strlen(name->string), name->start)
                : NULL;
}

static term *changeable(pixel *self, identifier name) {
    return identifier_is(name, "color")     ? &self->color
           : identifier_is(name, "opacity") ? &self->opacity
           : identifier_is(name, "normal")  ? &self->normal
           : identifier_is(name, "glow")    ? &self->glow
                                            : NULL;
}

term mote_pixel_brightness(stage *s) {
    const float luminance[] = {0.2126F, 0.7152F, 0.0722F};
    const texel *read = &s->pixel->read;
    bool is_grey = read->color.c[0] == read->color.c[1] && read->color.c[0] == read->color.c[2];
    term light =
        is_grey ? number_term(read->color.c[0]) : mote_dot(s->g, read->color, mote_constant_vector(s->g, luminance));
    return COMBINE(s->g, OP_MUL, light, read->alpha);
}

bool mote_pixel_read(const site *at, identifier name, term *value) {
    stage *s = at->s;
    pixel *self = s->pixel;
    if (!self || name.scope != SCOPE_PLAIN) return false;
    if (changeable(self, name)) {
        *value = *changeable(self, name);
    } else if (identifier_is(name, "uv")) {
        *value = self->uv;
    } else if (identifier_is(name, "view")) {
        *value = self->view;
    } else if (identifier_is(name, "point")) {
        *value = COMBINE(s->g, OP_ADD, self->point, mote_pixel_input(s, FROM_WORLD, SURROUNDINGS_ORIGIN, 3));
    } else if (identifier_is(name, "brightness")) {
        *value = mote_pixel_brightness(s);
    } else if (identifier_is(name, "along") && self->kind == MOTE_BATCH_STRIPS && !self->is_tiled) {
        *value = number_term(self->uv.c[0]);
    } else {
        return false;
    }
    return true;
}

bool mote_pixel_assign(const site *at, identifier name, term value) {
    if (!at->s->pixel) return false;
    term *target = name.scope == SCOPE_PLAIN ? changeable(at->s->pixel, name) : NULL;
    if (!target) {
        refuse_name(at, name, "shading cannot change \"%.*s\"; it can write color, opacity, normal and glow",
                    SPELLING(name));
    } else if (target->count < value.count) {
        refuse_name(at, name, "\"%.*s\" is a number, and this is a vector", SPELLING(name));
    } else {
        memcpy(target->c, value.c, sizeof value.c);
    }
    return true;
}
