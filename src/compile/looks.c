#include "compile/looks.h"

#include "compile/records.h"
#include "compile/shader.h"
#include "compile/turns.h"
#include "language/fields.h"
#include "language/objects.h"
#include "language/particle.h"
#include "language/periods.h"
#include "language/slots.h"
#include "language/spaces.h"
#include "language/storage.h"
#include "modules/shelter.h"

static void output(stage *s, term value, int count) {
    for (int i = 0; i < count; i++)
        mote_add_root(s, mote_graph_limit(s->g, value.c[i], -FLT_MAX, FLT_MAX), ROOT_OUTPUT);
}

static void output_quad_sides(const site *at, const figure *of) {
    static const char *const facings[] = {
        [FACING_UPRIGHT] = "up = [0, 1, 0]; right = direction(cross(up, to_eye), camera_right);",
        /* One that flies at the camera would be seen edge on, so it tilts until it looks as long as it is wide. */
        [FACING_VELOCITY] =
            "let along = direction(course, camera_up); let eye = normalize(to_eye); let side = cross(along, eye);"
            "let least = min(width / max(height, 1e-30), 1); let most = sqrt(1 - least * least);"
            "right = direction(side, camera_right);"
            "up = cross(eye, right) * max(length(side), least) + eye * clamp(dot(along, eye), -most, most);",
        [FACING_FREE] = "",
    };
    const appearance *shown = of->shown;
    turned_axes own =
        of->draw->facing == FACING_FREE ? mote_own_axes(at, SPACE_SCENE) : (turned_axes){ZERO_VECTOR, ZERO_VECTOR};
    term right = own.x, up = own.y, width = of->width, height = of->height;
    COMPUTE(at, facings[of->draw->facing], RESULT(right), RESULT(up), GIVEN(width), GIVEN(height),
            {"course", shown->course}, {"to_eye", shown->to_eye});
    term first = ZERO_VECTOR, second = ZERO_VECTOR;
    COMPUTE(at,
            "let sine = sin(radians(turn)); let cosine = cos(radians(turn));"
            "first = (right * cosine + up * sine) * width;"
            "second = (up * cosine - right * sine) * height;",
            RESULT(first), RESULT(second), GIVEN(right), GIVEN(up), GIVEN(width), GIVEN(height),
            {"turn", shown->angle});
    output(at->s, first, 3);
    output(at->s, second, 3);
}

/* Its facing gives the axes within which its rotation turns it. */
static turned_axes mesh_axes(const site *at, const figure *of) {
    static const char *const facings[] = {
        [FACING_CAMERA] =
            "right = direction(cross(camera_up, to_eye), camera_right); up = direction(cross(to_eye, right), camera_up);",
        [FACING_UPRIGHT] = "up = [0, 1, 0]; right = direction(cross(up, to_eye), [1, 0, 0]);",
        [FACING_VELOCITY] = "up = direction(course, [0, 1, 0]); right = direction(cross(up, [0, 0, 1]), [1, 0, 0]);",
    };
    if (of->draw->facing == FACING_FREE) return mote_own_axes(at, SPACE_SCENE);
    term right = ZERO_VECTOR, up = ZERO_VECTOR;
    COMPUTE(at, facings[of->draw->facing], RESULT(right), RESULT(up), {"course", of->shown->course},
            {"to_eye", of->shown->to_eye});
    return mote_turn_within(at, right, up);
}

static void output_geometry(const site *at, const figure *of) {
    stage *s = at->s;
    const appearance *shown = of->shown;
    output(s, compute(at, "position"), 3);
    switch (of->draw->made->kind) {
    case MOTE_BATCH_SPRITES:
        output(s, of->width, 1);
        output(s, of->height, 1);
        break;
    case MOTE_BATCH_POINTS: output(s, of->width, 2); break;
    case MOTE_BATCH_STRIPS:
        output(s, of->repeats, 1);
        output(s, of->width, 1);
        break;
    case MOTE_BATCH_QUADS: output_quad_sides(at, of); break;
    case MOTE_BATCH_LINES:
        output(s, ZERO_VECTOR, 3);
        output(s,
               COMPUTE(at, "direction(course, [0, 1, 0]) * height", {"course", shown->course}, {"height", of->height}),
               3);
        break;
    case MOTE_BATCH_MESHES: {
        const turned_axes own = mesh_axes(at, of);
        const term axes[] = {own.x, own.y, own.z}, lengths[] = {of->width, of->height, of->depth};
        EACH_AXIS(axis) output(s, COMBINE(s->g, OP_MUL, axes[axis], lengths[axis]), 3);
        output(s, number_term(ZERO), 1);
        break;
    }
    }
}

static term find_cell(stage *s, const figure *of) {
    const mote_material *material = &of->draw->made->material;
    const site at = {s, .salt = mote_word_hash("texture", strlen("texture"))};
    term cell = mote_drop_periods(s, of->shown->frame, material->frames);
    /* Dropping the periods can leave a whole number just short, which would show the cell before. */
    if (cell.c[0] != of->shown->frame.c[0]) cell = COMBINE(s->g, OP_ADD, cell, constant_term(s->g, 1e-4));
    return COMPUTE(&at,
                   "let span = frames * steps; let fine = floor(cell * steps);"
                   "(span > 1 ? clamp(fine - floor(fine / span) * span, 0, span - 1) : 0) +"
                   "(textures > 1 ? floor(chance(0) * textures) * span : 0)",
                   GIVEN(cell), {"frames", constant_term(s->g, material->frames)},
                   {"steps", constant_term(s->g, 1 / material->cell_scale)},
                   {"textures", constant_term(s->g, of->draw->texture_count)});
}

static term saturated(graph *g, term value) {
    return COMBINE(g, OP_CLAMP, value, number_term(ZERO), number_term(ONE));
}

/* The outputs that every kind of record has, in the order of RECORD_COLOR and the names after it. */
static void output_tail(stage *s, const figure *of) {
    output(s, saturated(s->g, of->color), 3);
    output(s, saturated(s->g, of->opacity), 1);
    output(s, of->draw->made->kind <= MOTE_BATCH_POINTS ? of->shown->angle : number_term(ZERO), 1);
    mote_add_outputs(s, of->draw->made->type == DRAW_LIGHT ? number_term(ZERO) : find_cell(s, of), 1);
    if (of->draw->made->is_blade) output(s, mote_blade_side(&(site){s}, SPACE_SCENE, of->shown->angle), 3);
}

static double mesh_radius(const mote_mesh *mesh) {
    double squared = 0;
    for (int i = 0; mesh && i < mesh->vertex_count; i++) {
        const float *v = mesh->vertices[i].position;
        squared = MAX(squared, (double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2]);
    }
    return MIN(sqrt(squared), FLT_MAX);
}

/* The farthest that a drawing can be from its particle. */
static term find_reach(stage *s, const figure *of) {
    static const char *const reaches[] = {
        [DRAW_SPRITE] = "length([width, height, 0] * (abs(pivot - 0.5) + 0.5))",
        [DRAW_POINT] = "0",
        [DRAW_LINE] = "height",
        [DRAW_MESH] = "mesh_radius * max(max(width, height), depth)",
        [DRAW_TRAIL] = "width",
        [DRAW_RIBBON] = "width",
        [DRAW_LIGHT] = "0",
    };
    const site at = {s, of->draw->object};
    return COMPUTE(&at, reaches[of->draw->made->type], {"width", of->widest}, {"height", of->height},
                   {"depth", of->depth},
                   {"mesh_radius", constant_term(s->g, mesh_radius(of->draw->made->material.mesh))},
                   {"pivot", mote_read_field(&at, mote_field_named(mote_draw_fields, "pivot"))});
}

/* The attributes, and then STATE_AGE and the names after it. */
static void output_state(stage *s) {
    for (int i = 0; i < ATTRIBUTE_SLOTS; i++) {
        node value = mote_read_slot(s, i);
        mote_add_root(s, i == SLOT_LIFE ? value : mote_graph_limit(s->g, value, -FLT_MAX, FLT_MAX), ROOT_OUTPUT);
    }
    output(s, compute(&(site){s}, "[age, id, spin_acceleration]"), 3);
}

/* The records, the extent and the drawn state all come from one graph. */
static void compile_shown(stage *s, const emitter_plan *plan) {
    const site at = {s};
    emitter *made = s->layout->made;
    appearance shown = {0};
    mote_build_appearance(s, plan, &shown);
    term reach = number_term(ZERO);
    for (int i = 0; i < plan->draws.count && !has_given_up(s->c); i++) {
        figure next = mote_measure_figure(s, &plan->draws.items[i], &shown, i);
        mote_place_intensity(s, &next);
        output_geometry(&at, &next);
        size_t tail = s->c->roots.count;
        output_tail(s, &next);
        mote_compile_shader(s, &next);
        mote_link_records(s, next.draw->made, tail);
        reach = COMBINE(s->g, OP_MAX, reach, find_reach(s, &next));
    }
    output(s, compute(&at, "position"), 3);
    output(s, reach, 1);
    made->extent[s->mode] = mote_link(s);

    COMPUTE(&at,
            "size = shown_size; color = shown_color * tint; opacity = shown_opacity * fade; angle += added;"
            "frame = shown_frame; radius *= unit;",
            {"tint", mote_input_vector(s, FROM_INSTANCE, INSTANCE_TINT)},
            {"fade", number_term(mote_input(s, FROM_INSTANCE, INSTANCE_TINT + 3))}, {"shown_size", shown.size},
            {"shown_color", saturated(s->g, shown.color)}, {"shown_opacity", saturated(s->g, shown.opacity)},
            {"added", shown.added_angle}, {"shown_frame", shown.frame});
    output_state(s);
    made->drawn[s->mode] = mote_link(s);
}

static void compile_state(stage *s) {
    emitter *made = s->layout->made;
    s->age = mote_lived_age(s);
    mote_enter_space(s, SPACE_SCENE);
    output_state(s);
    output(s, ZERO_VECTOR, STATE_VARIABLES - STATE_NORMAL);
    for (int i = 0; made->listened && i < made->variable_slots; i++)
        mote_add_root(s, mote_read_slot(s, SLOT_VARIABLES + i), ROOT_OUTPUT);
    if (made->has_shelter) mote_add_outputs(s, mote_is_sheltered(&(site){s}), 1);
    made->state[s->mode] = mote_link(s);
}

void mote_compile_looks(compilation *c, emitter_layout *layout, const emitter_plan *plan) {
    for (motion_mode mode = STEPPED; mode <= (layout->made->can_fly ? IN_FREE_FLIGHT : STEPPED); mode++) {
        stage s;
        mote_stage_start(&s, c, layout, STAGE_LOOK, mode);
        compile_shown(&s, plan);
        mote_stage_start(&s, c, layout, STAGE_LOOK, mode);
        compile_state(&s);
    }
}
