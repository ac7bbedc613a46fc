/* The programs that read particles and change nothing: for frames, for bounds, for hosts and for children. */
#include "compile/compile.h"

/* The particle's own axes in the scene: its rotation about x, then y, then z, within the instance's at its birth. */
static const char rotated_axes[] = "sines = sin(radians(drawn_rotation)); cosines = cos(radians(drawn_rotation));"
                                   "basis_z = cross(basis_x, basis_y);"
                                   "turned_x = basis_x * cosines.z + basis_y * sines.z;"
                                   "turned_y = basis_y * cosines.z - basis_x * sines.z;"
                                   "turned_z = basis_z * cosines.y + turned_x * sines.y;"
                                   "own_x = turned_x * cosines.y - basis_z * sines.y;"
                                   "own_y = turned_y * cosines.x + turned_z * sines.x;"
                                   "own_z = turned_z * cosines.x - turned_y * sines.x;";

static const char *const facings[] = {
    [FACING_UPRIGHT] = "up = [0, 1, 0]; right = direction(cross(up, to_eye), camera_right);",
    /* One that flies at the camera would be seen edge on, so it tilts until it looks at least as long as it is wide. */
    [FACING_VELOCITY] =
        "along = direction(course, camera_up); eye = normalize(to_eye);"
        "side = cross(along, eye); right = direction(side, camera_right);"
        "least = min(width / max(height, 1e-30), 1); most = sqrt(1 - least * least);"
        "up = cross(eye, right) * max(length(side), least) + eye * clamp(dot(along, eye), -most, most);",
    [FACING_FREE] = "up = own_y; right = own_x;",
};

static const char quad_sides[] = "sine = sin(radians(drawn_angle)); cosine = cos(radians(drawn_angle));"
                                 "first = (right * cosine + up * sine) * width;"
                                 "second = (up * cosine - right * sine) * height;";

static void output(builder *b, const char *code, int count) {
    term value = mote_code(b, code);
    for (int i = 0; i < count; i++)
        mote_add_root(b, mote_graph_limit(&b->graph, value.c[i], -FLT_MAX, FLT_MAX), ROOT_OUTPUT);
}

/* A size is held where its square is still a float, so that no length or bound that follows from it overflows. */
static void define_size(builder *b, const char *name, const char *code) {
    term size = mote_code(b, code);
    EACH_AXIS(axis) size.c[axis] = mote_graph_limit(&b->graph, size.c[axis], 0, 1e15F);
    mote_define(b, name, size);
}

static term own_axis(builder *b, int first_slot) {
    term axis = mote_convert_vector(b, mote_read_slots(b, first_slot, 3), b->home, SPACE_SCENE);
    return mote_apply(b, OP_DIV, (term[]){axis, number_term(mote_space_ratio(b, b->home, SPACE_SCENE))}, 2);
}

/* Runs the modules that act on what is drawn, and defines what every kind of drawing starts from. */
static void build_shown(builder *b, const emitter_plan *plan, motion_mode mode) {
    mote_stage_start(b, STAGE_LOOK, mode);
    b->in_update_list = true;
    if (b->outline->made->trail_samples) b->age = mote_lived_age(b);
    mote_code(b,
              "shown_size = size; shown_color = color; shown_opacity = opacity; shown_angle = 0; shown_frame = frame;");
    for (int i = 0; i < plan->update.count; i++) {
        if (plan->update.uses[i].type->phase == PHASE_LOOK) mote_run_use(b, &plan->update, i);
    }
    mote_enter_space(b, SPACE_LOCAL);
    const drawing *drawings = plan->drawings;
    for (int i = 0; i < b->outline->made->drawing_count; i++) {
        b->object = plan->draws[i].object;
        b->salt = (uint32_t)i;
        node stretch = mote_read_field(b, b->object, mote_field_named(mote_draw_fields, "stretch")).c[0];
        b->stretches[i] = drawings[i].type == DRAW_SPRITE || drawings[i].type == DRAW_LINE ? stretch : ZERO;
    }
    mote_enter_space(b, SPACE_SCENE);
    term drift = plan->draws_heading ? mote_read_slots(b, SLOT_DRIFT, 3) : number_term(ZERO);
    mote_define(b, "drift", mote_convert_vector(b, drift, b->home, SPACE_SCENE));
    define_size(b, "shown_size", "shown_size * unit");
    mote_code(b, "heading = velocity + drift;"
                 "to_eye = camera_parallel ? -camera_forward : camera_position - position;");
    bool can_stop = b->slots[SLOT_HEADING].changes;
    term last_heading = can_stop ? mote_read_slots(b, SLOT_HEADING, 3) : number_term(ZERO);
    mote_define(b, "last_heading", mote_convert_vector(b, last_heading, b->home, SPACE_SCENE));
    mote_code(b, can_stop ? "course = either(heading, last_heading);" : "course = heading;");
    mote_define(b, "added_angle", mote_drop_periods(b, mote_code(b, "shown_angle"), 360));
    mote_define(b, "drawn_angle", mote_read_turn(b, SLOT_ANGLE, 1));
    mote_code(b, "drawn_angle += added_angle;");
    if (!plan->draws_rotation) return;
    mote_define(b, "drawn_rotation", mote_read_turn(b, SLOT_ROTATION, 3));
    mote_define(b, "basis_x", own_axis(b, SLOT_BASIS));
    mote_define(b, "basis_y", own_axis(b, SLOT_BASIS + 3));
    mote_code(b, rotated_axes);
}

static void output_geometry(builder *b, const drawing *made, const draw_plan *draw) {
    output(b, "position", 3);
    switch (made->kind) {
    case MOTE_BATCH_SPRITES: output(b, "[width, height]", 2); return;
    case MOTE_BATCH_POINTS:
    case MOTE_BATCH_STRIPS: output(b, "width", 2); return;
    case MOTE_BATCH_LINES: mote_code(b, "first = 0; second = direction(course, [0, 1, 0]) * height;"); break;
    case MOTE_BATCH_MESHES: mote_code(b, "first = own_x * width; second = own_y * height;"); break;
    case MOTE_BATCH_QUADS:
        mote_code(b, facings[draw->facing]);
        mote_code(b, quad_sides);
        break;
    }
    output(b, "first", 3);
    output(b, "second", 3);
    if (made->kind != MOTE_BATCH_MESHES) return;
    output(b, "own_z * shown_size.z", 3);
    output(b, "0", 1);
}

static void output_tail(builder *b, const drawing *made, const draw_plan *draw) {
    output(b, "clamp(shown_color, 0, 1)", 3);
    output(b, "clamp(shown_opacity, 0, 1)", 1);
    output(b, made->kind <= MOTE_BATCH_POINTS ? "drawn_angle" : "0", 1);
    mote_define(b, "frames", number_term(constant(b, made->material.frames)));
    mote_define(b, "steps", number_term(constant(b, 1 / made->material.cell_scale)));
    mote_define(b, "textures", number_term(constant(b, draw->texture_count)));
    term shown = mote_code(b, "shown_frame"), cell = mote_drop_periods(b, shown, made->material.frames);
    mote_define(b, "cell", cell);
    if (cell.c[0] != shown.c[0]) mote_code(b, "cell += 1e-4;"); /* so that rounding takes no whole number down */
    b->salt = mote_word_hash("texture", strlen("texture"));
    mote_add_outputs(b,
                     mote_code(b, "span = frames * steps; fine = floor(cell * steps);"
                                  "(span > 1 ? clamp(fine - floor(fine / span) * span, 0, span - 1) : 0) +"
                                  "(textures > 1 ? floor(draw(0) * textures) * span : 0)")
                         .c,
                     1);
}

/* Widens `reach` to the farthest that a drawing can be from its particle. */
static void extend_reach(builder *b, const drawing *made, const draw_plan *draw) {
    double squared = 0;
    for (int i = 0; made->material.mesh && i < made->material.mesh->vertex_count; i++) {
        const float *v = made->material.mesh->vertices[i].position;
        squared = MAX(squared, (double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2]);
    }
    mote_define(b, "mesh_radius", number_term(constant(b, MIN(sqrt(squared), FLT_MAX))));
    mote_define(b, "pivot", mote_read_field(b, draw->object, mote_field_named(mote_draw_fields, "pivot")));
    static const char *const reaches[] = {
        [DRAW_SPRITE] = "length([width, height, 0] * (abs(pivot - 0.5) + 0.5))",
        [DRAW_POINT] = "0",
        [DRAW_LINE] = "height",
        [DRAW_MESH] = "mesh_radius * max(max(width, height), shown_size.z)",
        [DRAW_TRAIL] = "width",
        [DRAW_RIBBON] = "width",
    };
    mote_define(b, "farthest", mote_code(b, reaches[made->type]));
    mote_code(b, "reach = max(reach, farthest);");
}

/* In the order of STATE_AGE and its kin. */
static void output_state(builder *b) {
    for (int i = 0; i < ATTRIBUTE_SLOTS; i++) {
        node value = mote_read_slots(b, i, 1).c[0];
        mote_add_root(b, i == SLOT_LIFE ? value : mote_graph_limit(&b->graph, value, -FLT_MAX, FLT_MAX), ROOT_OUTPUT);
    }
    output(b, "[age, id, spin_acceleration]", 3);
}

static void compile_mode(builder *b, const emitter_plan *plan, motion_mode mode) {
    emitter *made = b->outline->made;
    build_shown(b, plan, mode);
    mote_code(b, "reach = 0;");
    for (int i = 0; i < made->drawing_count && !builder_gave_up(b); i++) {
        int locals = b->local_count;
        mote_define(b, "stretch", number_term(b->stretches[i]));
        define_size(b, "width", "shown_size.x");
        define_size(b, "height", "shown_size.y + stretch * length(heading)");
        output_geometry(b, &plan->drawings[i], &plan->draws[i]);
        output_tail(b, &plan->drawings[i], &plan->draws[i]);
        plan->drawings[i].record[mode] = mote_link(b);
        extend_reach(b, &plan->drawings[i], &plan->draws[i]);
        b->local_count = locals;
    }
    output(b, "position", 3);
    output(b, "reach", 1);
    made->extent[mode] = mote_link(b);

    mote_code(b, "size = shown_size; color = clamp(shown_color, 0, 1); opacity = clamp(shown_opacity, 0, 1);"
                 "angle += shown_angle; frame = shown_frame; radius *= unit;");
    output_state(b);
    made->drawn[mode] = mote_link(b);

    mote_stage_start(b, STAGE_LOOK, mode);
    b->age = mote_lived_age(b);
    mote_enter_space(b, SPACE_SCENE);
    output_state(b);
    output(b, "0", STATE_VARIABLES - STATE_NORMAL);
    for (int i = 0; made->listened && i < made->variable_slots; i++)
        mote_add_outputs(b, mote_read_slots(b, SLOT_VARIABLES + i, 1).c, 1);
    made->state[mode] = mote_link(b);
}

void mote_compile_looks(builder *b, const emitter_plan *plan) {
    compile_mode(b, plan, STEPPED);
    if (b->outline->made->can_fly) compile_mode(b, plan, IN_FREE_FLIGHT);
}
