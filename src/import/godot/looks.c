/* How particles are drawn: each pass's mesh, and their size, turn and cell. */
#include "import/assets.h"
#include "import/godot/godot.h"
#include "import/ranges.h"

enum { FACE_X, FACE_Y, FACE_Z, MOST_PASSES = 4 };
enum { ALIGN_NONE, ALIGN_TO_CAMERA, ALIGN_TO_VELOCITY, ALIGN_TO_BOTH };

typedef struct {
    godot_paint paint;
    const char *type; /* of the draw */
    mote_json *keys;  /* that are particular to its shape */
    double size[3];
    int face; /* the axis that a card faces along */
} pass;

static bool is_drawn_as(const pass *self, const char *type) {
    return strcmp(self->type, type) == 0;
}

static void set_solid(mote_importer *importer, pass *self, const char *mesh, double width, double height) {
    self->type = "mesh";
    self->keys = mote_json_of(importer, "{mesh: %s}", mesh);
    memcpy(self->size, (double[]){width, height, width}, sizeof self->size);
}

static void set_trail(const godot_system *system, pass *self, double width, const godot_section *curve) {
    mote_importer *importer = system->importer;
    double length = clamp(mote_godot_number(system->own, "trail_lifetime", 0.3) / system->pace, 0, 1e6);
    mote_track taper = mote_track_clamped(importer, track_of(1, 1, mote_godot_curve(importer, curve, 0)), 0, INFINITY);
    self->type = "trail";
    self->keys = mote_json_of(importer, "{length: %g, width: %v}", length,
                              mote_track_unless(importer, taper, (mote_over){"along", 0, 1}, 1));
    EACH_AXIS(i) self->size[i] = width;
}

static void set_card(mote_importer *importer, pass *self, const godot_section *mesh) {
    bool is_quad = godot_is(mesh, "QuadMesh");
    double offset[3] = {0};
    self->size[0] = self->size[1] = is_quad ? 1 : 2;
    mote_godot_vector(mesh, "size", self->size, 2);
    mote_godot_vector(mesh, "center_offset", offset, 3);
    self->size[2] = self->size[0];
    self->face = godot_choice(mesh, "orientation", is_quad ? FACE_Z : FACE_Y);
    if (self->face != FACE_Z || (offset[0] == 0 && offset[1] == 0)) return;
    self->keys = mote_json_of(importer, "{pivot: [%g, %g]}", clamp(0.5 - offset[0] / self->size[0], -1000, 1000),
                              clamp(0.5 - offset[1] / self->size[1], -1000, 1000));
}

static void set_ball(mote_importer *importer, pass *self, const godot_section *mesh) {
    if (godot_is(mesh, "CapsuleMesh") || godot_flag(mesh, "is_hemisphere"))
        mote_importer_warn(importer, mesh->place, "a whole sphere of the same size stands in for this %s", mesh->type);
    set_solid(importer, self, "builtin:sphere", 2 * mote_godot_number(mesh, "radius", 0.5),
              mote_godot_number(mesh, "height", godot_is(mesh, "SphereMesh") ? 1 : 2));
}

static void set_cylinder(mote_importer *importer, pass *self, const godot_section *mesh) {
    double top = mote_godot_number(mesh, "top_radius", 0.5), bottom = mote_godot_number(mesh, "bottom_radius", 0.5);
    bool is_cone = top < bottom / 4;
    if (top != 0 && top != bottom)
        mote_importer_warn(importer, mesh->place, "a %s stands in for this tapered CylinderMesh",
                           is_cone ? "cone" : "cylinder");
    set_solid(importer, self, is_cone ? "builtin:cone" : "builtin:cylinder", is_cone ? 2 * bottom : top + bottom,
              mote_godot_number(mesh, "height", 2));
}

static void set_other_mesh(mote_importer *importer, pass *self, const godot_section *mesh) {
    const char *path = mote_godot_path(mesh);
    if (path) {
        set_solid(importer, self, NULL, 1, 1);
        mote_json_add(importer, self->keys, "mesh: %v", mote_mesh_fetch(importer, path, mesh->place).source);
        return;
    }
    bool is_prism = godot_is(mesh, "PrismMesh"), is_torus = godot_is(mesh, "TorusMesh");
    const char *stand_in = is_prism ? "builtin:cone" : is_torus ? "builtin:cylinder" : "builtin:sphere";
    mote_importer_warn(importer, mesh->place, "a %s is not read; %s stands in", excerpt_of(mesh->type).text, stand_in);
    double outer = mote_godot_number(mesh, "outer_radius", 1), inner = mote_godot_number(mesh, "inner_radius", 0.5);
    set_solid(importer, self, stand_in, is_torus ? outer + inner : 1, is_torus ? outer - inner : 1);
    if (is_prism) mote_godot_vector(mesh, "size", self->size, 3);
}

static void set_shape(const godot_system *system, pass *self, const godot_section *mesh) {
    mote_importer *importer = system->importer;
    bool is_ribbon = godot_is(mesh, "RibbonTrailMesh");
    if (godot_is(mesh, "QuadMesh") || godot_is(mesh, "PlaneMesh")) {
        set_card(importer, self, mesh);
    } else if (godot_is(mesh, "BoxMesh")) {
        set_solid(importer, self, NULL, 1, 1);
        mote_godot_vector(mesh, "size", self->size, 3);
    } else if (godot_is(mesh, "SphereMesh") || godot_is(mesh, "CapsuleMesh")) {
        set_ball(importer, self, mesh);
    } else if (godot_is(mesh, "CylinderMesh")) {
        set_cylinder(importer, self, mesh);
    } else if (godot_is(mesh, "PointMesh")) {
        self->type = "point";
    } else if (is_ribbon || godot_is(mesh, "TubeTrailMesh")) {
        double width = is_ribbon ? mote_godot_number(mesh, "size", 1) : 2 * mote_godot_number(mesh, "radius", 0.5);
        set_solid(importer, self, is_ribbon ? "builtin:quad" : "builtin:cylinder", width,
                  mote_godot_number(mesh, "sections", 5) * mote_godot_number(mesh, "section_length", 0.2));
        if (godot_flag(system->own, "trail_enabled"))
            set_trail(system, self, width, mote_godot_resource(mesh, "curve"));
    } else {
        set_other_mesh(importer, self, mesh);
    }
}

/* Returns how many there are. */
static int read_passes(const godot_system *system, pass passes[MOST_PASSES]) {
    mote_importer *importer = system->importer;
    if (system->is_2d) {
        godot_paint paint = mote_godot_paint_2d(system);
        double width = paint.texture_size[0] / paint.columns;
        passes[0] = (pass){paint, "sprite", NULL, {width, paint.texture_size[1] / paint.rows, width}, FACE_Z};
        if (godot_flag(system->own, "trail_enabled")) set_trail(system, passes, width, NULL);
        return 1;
    }
    int count = 0,
        wanted = system->is_cpu ? 1 : (int)clamp(godot_choice(system->own, "draw_passes", 1), 0, MOST_PASSES);
    for (int i = 1; i <= wanted; i++) {
        const godot_section *mesh = mote_godot_resource(
            system->own, system->is_cpu ? "mesh" : mote_importer_format(importer, "draw_pass_%d", i));
        if (!mesh) continue;
        const godot_section *material = mote_godot_resource(system->own, "material_override");
        if (!material) material = mote_godot_resource(mesh, "material");
        pass *self = &passes[count++];
        *self = (pass){mote_godot_paint_3d(importer, material), "sprite", NULL, {1, 1, 1}, FACE_Z};
        set_shape(system, self, mesh);
        if (is_drawn_as(self, "point"))
            EACH_AXIS(axis) self->size[axis] = mote_godot_number(material, "point_size", 1);
    }
    return count;
}

/* The particle's axis that lies along a card's width, height or depth. */
static int particle_axis(const pass *self, int axis) {
    if (self->face == FACE_Y) return axis ? 3 - axis : 0;
    return self->face == FACE_X ? 2 - axis : axis;
}

static void add_scale(godot_system *system, const pass *first, const char *curve_key, mote_over over) {
    static const char *const split_keys[] = {"scale_curve_x", "scale_curve_y", "scale_curve_z"};
    mote_importer *importer = system->importer;
    mote_json *factors[3];
    bool is_split = system->is_cpu && godot_flag(system->process, "split_scale"), changes = false;
    EACH_AXIS(i) {
        int axis = particle_axis(first, i);
        const godot_section *curve = mote_godot_resource(system->process, is_split ? split_keys[axis] : curve_key);
        mote_track track =
            mote_track_clamped(importer, track_of(1, 1, mote_godot_curve(importer, curve, axis)), 0, INFINITY);
        changes |= !mote_track_is(track, 1);
        factors[i] = mote_track_json(importer, track, over);
    }
    bool is_solid = is_drawn_as(first, "mesh");
    bool is_even = mote_json_equal(factors[0], factors[1]) && (!is_solid || mote_json_equal(factors[0], factors[2]));
    if (!changes) return;
    mote_add_update(&system->emitter, "scale",
                    is_even
                        ? factors[0]
                        : mote_json_of(importer, "[%v, %v, %v]", factors[0], factors[1], is_solid ? factors[2] : NULL));
}

static void add_size(godot_system *system, const pass *first) {
    mote_importer *importer = system->importer;
    bool scales = first->paint.keeps_scale;
    mote_track drawn = mote_godot_track(system, system->is_cpu ? "scale_amount" : "scale", 1, 0);
    mote_track amount =
        scales ? track_between(fabs(drawn.ends[0].factor), fabs(drawn.ends[1].factor)) : track_between(1, 1);
    double size[3];
    EACH_AXIS(i)
        size[i] = fabs(first->size[i]) * (scales ? mote_affine_stretch(&system->motion, particle_axis(first, i)) : 1);
    int count = is_drawn_as(first, "mesh") && size[2] != size[0] ? 3 : size[1] != size[0] ? 2 : 1;
    mote_add_init(&system->emitter, "size",
                  count == 1 ? mote_track_json(importer, track_scaled(amount, size[0]), OVER_LIFE)
                             : mote_track_along(importer, amount, OVER_LIFE, size, count));
    if (!scales) return;
    add_scale(system, first, system->is_cpu ? "scale_amount_curve" : "scale_curve", OVER_LIFE);
    if (system->is_cpu) return;
    double range = mote_godot_number(system->process, "scale_over_velocity_max", 0) -
                   mote_godot_number(system->process, "scale_over_velocity_min", 0);
    add_scale(system, first, "scale_over_velocity_curve", (mote_over){"speed", 0, fmax(range * system->pace, 0.01)});
}

static const char *facing_of(const godot_system *system, const pass *self) {
    int align = godot_choice(system->own, "transform_align", ALIGN_NONE), billboard = self->paint.billboard;
    bool follows = godot_process_flag(system, "align_y") || align == ALIGN_TO_VELOCITY || align == ALIGN_TO_BOTH;
    if (follows && (system->is_2d || billboard == BILLBOARD_NONE)) return "velocity";
    if (billboard == BILLBOARD_UPRIGHT) return "upright";
    return billboard != BILLBOARD_NONE || align == ALIGN_TO_CAMERA ? "camera" : "free";
}

/* The angle is a start plus the age times the present rate, each with its curve: not the sum of the rate. */
static mote_json *angle_formula(godot_system *system, mote_track start, mote_track rate) {
    mote_emitter_draft *emitter = &system->emitter;
    mote_json *begun = mote_track_operand(emitter, "start_angle", start, OVER_LIFE);
    if (mote_track_is(rate, 0)) return begun;
    return mote_formula_of(system->importer, "%v + age * %v", begun,
                           mote_track_operand(emitter, "turn_rate", rate, OVER_LIFE));
}

static void add_rotation(godot_system *system, const pass *first, mote_track start, mote_track rate) {
    mote_importer *importer = system->importer;
    int axis = system->is_planar ? 2 : godot_process_flag(system, "rotate_y") ? 1 : -1;
    mote_affine turn =
        first->face == FACE_Y ? mote_affine_turning(0, -90) : mote_affine_turning(1, first->face == FACE_X ? 90 : 0);
    if (axis < 0) turn = mote_affine_join(mote_affine_unscaled(system->frame), turn);
    double angles[3];
    mote_affine_angles(&turn, angles);
    mote_add_init(&system->emitter, "rotation", mote_vector_unless_zero(importer, angles));
    if (axis < 0 || (mote_track_is(start, 0) && mote_track_is(rate, 0))) return;
    double sign = axis == 2 ? -1 : 1;
    mote_json *angle = angle_formula(system, track_scaled(start, sign), track_scaled(rate, sign));
    if (angles[axis] != 0) angle = mote_formula_of(importer, "%g + %v", angles[axis], angle);
    mote_add_code(importer, system->emitter.update,
                  mote_formula_of(importer, "rotation.%s = %v;", axis == 2 ? "z" : "y", angle));
}

static void add_turn(godot_system *system, const pass *first) {
    mote_importer *importer = system->importer;
    mote_track start = mote_godot_track(system, "angle", 0, 0);
    mote_track rate = track_scaled(mote_godot_track(system, "angular_velocity", 0, 0), system->pace);
    const char *facing = facing_of(system, first);
    if (strcmp(facing, "free") == 0) add_rotation(system, first, start, rate);
    if (strcmp(facing, "camera") != 0 || first->paint.billboard != BILLBOARD_PARTICLES) return;

    /* One matrix turns both kinds, and y points the other way in 2D. */
    start = track_scaled(start, system->is_2d ? 1 : -1);
    rate = track_scaled(rate, system->is_2d ? 1 : -1);
    if (mote_track_is_steady(start)) {
        mote_add_init(&system->emitter, "angle", mote_track_unless(importer, start, OVER_LIFE, 0));
    } else {
        mote_add_update(&system->emitter, "turn", mote_track_json(importer, start, OVER_LIFE));
    }
    if (mote_track_is_steady(rate)) {
        mote_add_init(&system->emitter, "spin", mote_track_unless(importer, rate, OVER_LIFE, 0));
    } else {
        mote_add_update(
            &system->emitter, "turn",
            mote_formula_of(importer, "age * %v", mote_track_operand(&system->emitter, "turn_rate", rate, OVER_LIFE)));
    }
}

/* Its offset and speed are in whole sheets. */
static void add_animation(godot_system *system, const godot_paint *paint) {
    mote_importer *importer = system->importer;
    int cells = paint->columns * paint->rows;
    mote_track offset = track_scaled(mote_godot_track(system, "anim_offset", 0, 0), cells);
    mote_track speed = track_scaled(mote_godot_track(system, "anim_speed", 0, 0), cells);
    if (cells == 1 || (mote_track_is(offset, 0) && mote_track_is(speed, 0))) return;
    mote_json *cell = mote_track_operand(&system->emitter, "first_cell", offset, OVER_LIFE);
    if (!mote_track_is(speed, 0)) {
        mote_json *run = mote_track_operand(&system->emitter, "cells_in_life", speed, OVER_LIFE);
        cell = mote_track_is(offset, 0) ? mote_formula_of(importer, "progress * %v", run)
                                        : mote_formula_of(importer, "%v + progress * %v", cell, run);
    }
    mote_add_update(&system->emitter, "animate",
                    paint->loops ? cell : mote_formula_of(importer, "clamp(%v, 0, %d)", cell, cells - 1));
}

static void add_draw(godot_system *system, const pass *self, const pass *first, double brightness) {
    enum { BY_VIEW_DEPTH_CPU = 2, BY_VIEW_DEPTH };
    mote_importer *importer = system->importer;
    bool is_sprite = is_drawn_as(self, "sprite");
    const char *facing = is_sprite || is_drawn_as(self, "mesh") ? facing_of(system, self) : NULL;
    if (facing && strcmp(facing, is_sprite ? "camera" : "free") == 0) facing = NULL;
    mote_json *draw =
        mote_json_of(importer, "{type: %s, facing: %s, ...%v}", is_sprite ? NULL : self->type, facing, self->keys);

    double ratios[3];
    EACH_AXIS(i) ratios[i] = fabs(self->size[i]) / fmax(fabs(first->size[i]), 1e-9);
    if (self != first) mote_json_add(importer, draw, "size: %v", mote_json_numbers(importer, ratios, 3));
    if (self->paint.columns * self->paint.rows > 1 && has_cells(&self->paint.surface))
        mote_json_add(importer, draw, "sheet: {columns: %d, rows: %d}", self->paint.columns, self->paint.rows);
    bool sorts = !system->is_2d &&
                 godot_choice(system->own, "draw_order", 0) == (system->is_cpu ? BY_VIEW_DEPTH_CPU : BY_VIEW_DEPTH);
    mote_add_draw(&system->emitter,
                  mote_json_of(importer, "{...%v, sort: %s, ...%v}", draw, sorts ? "depth" : NULL,
                               mote_surface_json(importer, &self->paint.surface, self->type, brightness)));
}

void mote_godot_add_looks(godot_system *system) {
    pass passes[MOST_PASSES];
    int count = read_passes(system, passes);
    if (!count) {
        mote_json_add(system->importer, system->emitter.draws, "{type: 'none'}");
        if (!system->node->feeds.count)
            mote_importer_warn(system->importer, system->node->place, "%s has no mesh, so it draws nothing",
                               system->node->emitter_name);
        return;
    }
    add_size(system, passes);
    add_turn(system, passes);
    add_animation(system, &passes->paint);
    bool takes_color = false;
    for (int i = 0; i < count; i++) takes_color |= passes[i].paint.takes_color;
    double brightness = takes_color ? mote_godot_add_colors(system) : 1;
    for (int i = 0; i < count; i++) add_draw(system, &passes[i], passes, brightness);
}
