#include "compile/pixels.h"

#include "language/fields.h"
#include "language/objects.h"
#include "language/pixel.h"
#include "language/spaces.h"
#include "modules/formula.h"

static term surroundings(stage *s, int index, int components) {
    return mote_pixel_input(s, FROM_WORLD, index, components);
}

/* Records are in the host's axes, and a pixel's names have y up. */
static term own_vector(const site *at, int index) {
    return COMPUTE(at, "z_up ? [given.x, given.z, -given.y] : given",
                   {"given", mote_pixel_input(at->s, FROM_PIXEL, index, 3)},
                   {"z_up", surroundings(at->s, SURROUNDINGS_Z_UP, 1)});
}

static term unit(const site *at, term of) {
    return COMPUTE(at, "of * (1 / max(length(of), 1e-30))", GIVEN(of));
}

static void start_pixel(const site *at, const drawing_plan *draw, const appearance *shown, pixel *made) {
    stage *s = at->s;
    const term none = number_term(ZERO), uv = mote_pixel_input(s, FROM_PIXEL, PIXEL_UV, 3);
    *made = (pixel){&draw->shading->textures, draw->made->kind,
                    draw->made->is_tiled,     shown->frame,
                    .drift = {none, none},    .glow = none,
                    .shift = ZERO_VECTOR,     .read = {vector_term(ONE, ONE, ONE), number_term(ONE)}};
    /* A strip is drawn a little wider than it is, to smooth its edges. */
    node down = made->kind == MOTE_BATCH_STRIPS ? APPLY(s->g, OP_CLAMP, uv.c[1], ZERO, ONE) : uv.c[1];
    made->uv = made->place = vector_term(uv.c[0], down, ZERO);
    made->opacity = mote_pixel_input(s, FROM_PIXEL, PIXEL_COLOR + 3, 1);
    made->tint = made->color = COMPUTE(at, "held * (1 / max(alpha, 1e-6))", {"alpha", made->opacity},
                                       {"held", mote_pixel_input(s, FROM_PIXEL, PIXEL_COLOR, 3)});
    made->point = own_vector(at, PIXEL_POINT);
    made->normal = unit(at, own_vector(at, PIXEL_NORMAL));
    made->right = unit(at, own_vector(at, PIXEL_RIGHT));
    made->up = unit(at, own_vector(at, PIXEL_UP));
    made->view = unit(at, COMPUTE(at, "parallel ? -forward : eye - point", {"point", made->point},
                                  {"parallel", surroundings(s, SURROUNDINGS_PARALLEL, 1)},
                                  {"forward", surroundings(s, SURROUNDINGS_FORWARD, 3)},
                                  {"eye", surroundings(s, SURROUNDINGS_EYE, 3)}));
}

/* Returns how many modules ran. */
static int run_phase(const site *at, const shade_plan *plan, module_phase phase) {
    pixel *self = at->s->pixel;
    int count = 0;
    EACH_USE(use, plan) {
        if (use->type->phase != phase) continue;
        RUN_USE(at, use, {"uv", self->uv}, {"view", self->view}, {"right", self->right}, {"up", self->up},
                {"tint", self->tint}, {"texel_alpha", self->read.alpha}, {"place", .result = &self->place},
                {"shaded_color", .result = &self->color}, {"shaded_opacity", .result = &self->opacity},
                {"shaded_normal", .result = &self->normal}, {"glowing", .result = &self->glow},
                {"shift", .result = &self->shift});
        count++;
    }
    return count;
}

/* Returns SHADED_COVER. A premultiplied texel may be brighter than its alpha, and the excess is light that is added. */
static term read_own_texture(const site *at, pixel *self) {
    named_map *own = &self->textures->own;
    texel *read = &self->read;
    term cover = number_term(ONE);
    *read = mote_read_texture(at, own, self->place);
    if (own->map.texture && own->map.texture->as_stored) {
        COMPUTE(at,
                "let most = max(max(rgb.x, rgb.y), max(rgb.z, alpha)); let share = 1 / max(most, 1e-6);"
                "rgb *= share; cover = alpha * share; alpha = most;",
                {"rgb", .result = &read->color}, {"alpha", .result = &read->alpha}, RESULT(cover));
    }
    self->color = COMBINE(at->s->g, OP_MUL, self->color, read->color);
    self->opacity = COMBINE(at->s->g, OP_MUL, self->opacity, read->alpha);
    return cover;
}

static void shade_mesh(const site *at, const drawing_plan *draw, pixel *self) {
    const site of_draw = {at->s, draw->object};
    self->color = COMPUTE(at, "plain * (1 - shading * (1 - abs(dot(facing, forward))))", {"plain", self->color},
                          {"shading", mote_read_field(&of_draw, mote_field_named(mote_draw_fields, "shading"))},
                          {"facing", self->normal}, {"forward", surroundings(at->s, SURROUNDINGS_FORWARD, 3)});
}

/* What mote_pass says, as a colour. The motion is the particle's own, so it is worked out in the look. */
static term pass_color(const site *at, const appearance *shown, const pixel *self) {
    static const char *const codes[] = {
        [MOTE_PASS_NORMAL] = "[dot(facing, right), dot(facing, up), -dot(facing, forward)] * 0.5 + 0.5",
        [MOTE_PASS_MOTION] =
            "let from_eye = position - camera_position; let depth = max(dot(from_eye, camera_forward), 1e-6);"
            "let seen = camera_parallel ? heading : (heading - from_eye * (dot(heading, camera_forward) / depth)) / depth;"
            "[dot(seen, camera_right) / camera_aspect, -dot(seen, camera_up), 0] * (2 * span / camera_half_height) +"
            "[0.5, 0.5, 0]",
        [MOTE_PASS_DEPTH] = "dot(point - eye, forward) / span",
    };
    stage *s = at->s;
    const mote_effect_options *options = s->c->options;
    return COMPUTE(
        at, codes[options->pass], {"facing", unit(at, self->normal)}, {"point", self->point},
        {"heading", shown->heading}, {"span", constant_term(s->g, options->pass_scale ? options->pass_scale : 1)},
        {"right", surroundings(s, SURROUNDINGS_RIGHT, 3)}, {"up", surroundings(s, SURROUNDINGS_UP, 3)},
        {"forward", surroundings(s, SURROUNDINGS_FORWARD, 3)}, {"eye", surroundings(s, SURROUNDINGS_EYE, 3)});
}

/* A pass must be clear wherever the draw itself cannot be seen: where it adds black, and where it only refracts. */
static void show_pass(const site *at, const shade_plan *plan, const appearance *shown, term unlit, pixel *self) {
    if (plan->adds_light)
        self->opacity =
            COMPUTE(at, "shows * min(max(max(unlit.x, unlit.y), unlit.z), 1)", {"shows", self->opacity}, GIVEN(unlit));
    if (self->refracts) self->opacity = number_term(ZERO);
    self->color = pass_color(at, shown, self);
    self->is_lit = self->refracts = false;
}

static bool has_formula(const shade_plan *plan) {
    EACH_USE(use, plan) {
        if (use->type->build == mote_run_statements) return true;
    }
    return false;
}

shaded_pixel mote_build_pixel(stage *s, const figure *of) {
    const drawing_plan *draw = of->draw;
    const appearance *shown = of->shown;
    const site at = {s, draw->object};
    const shade_plan *plan = draw->shading;
    shaded_pixel made = {(node)s->g->nodes.count};
    pixel self;
    /* An earlier draw's pixel has nodes that this one must not share. */
    mote_graph_forget(s->g);
    start_pixel(&at, draw, shown, &self);
    s->pixel = &self;
    made.stays_within_texture = !run_phase(&at, plan, PHASE_PLACE) && !has_formula(plan);
    term cover = read_own_texture(&at, &self);
    run_phase(&at, plan, PHASE_SURFACE);
    const term unlit = self.color;
    run_phase(&at, plan, PHASE_LIGHT);
    s->pixel = NULL;
    mote_enter_space(s, SPACE_SCENE);
    made.stays_within_texture = made.stays_within_texture && cover.c[0] == ONE;
    if (pass_of(s->c) != MOTE_PASS_COLOR) {
        show_pass(&at, plan, shown, unlit, &self);
        cover = number_term(ONE);
    } else if (self.refracts) {
        self.color = ZERO_VECTOR, self.is_lit = false;
    } else if (self.kind == MOTE_BATCH_MESHES && !self.is_lit) {
        shade_mesh(&at, draw, &self);
    }
    EACH_AXIS(axis) made.outputs[SHADED_COLOR + axis] = self.color.c[axis];
    made.outputs[SHADED_OPACITY] = self.opacity.c[0];
    made.outputs[SHADED_COVER] = cover.c[0];
    for (int i = 0; i < 2; i++) made.outputs[SHADED_SHIFT + i] = self.refracts ? self.shift.c[i] : ZERO;
    made.outputs[SHADED_INTENSITY] = pass_of(s->c) == MOTE_PASS_COLOR ? of->intensity.c[0] : ONE;
    made.is_lit = self.is_lit, made.refracts = self.refracts;
    return made;
}
