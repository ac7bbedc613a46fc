/* Where particles start, and how fast. */
#include "import/engine/launch.h"
#include "import/engine/zones.h"
#include "import/quarks/quarks.h"

typedef struct {
    quarks_system *system;
    const mote_node *given;
    mote_birth_shape shape;
    mote_track speed;
} birth;

static double setting(const birth *self, const char *key, double usual) {
    return member_number(self->system->base.importer, self->given, key, usual);
}

static void place(birth *self, mote_birth_kind kind) {
    self->shape.kind = kind;
    mote_add_birth_shape(&self->system->base.emitter, &self->shape, &self->system->base.frame);
}

static mote_json *speed_operand(const birth *self) {
    engine_system *base = &self->system->base;
    return mote_track_operand(&base->emitter, "launch_speed", self->speed, over_cycle(base, self->speed));
}

/* Ends statements that set `aim`, and that leave `position` in units of `size`. */
static void add_aimed(const birth *self, const mote_json *statements, double size) {
    engine_system *base = &self->system->base;
    mote_affine turn = mote_affine_unscaled(base->frame),
                frame = mote_affine_join(base->frame, affine_scaling(size, size, 0));
    EACH_AXIS(i) turn.origin[i] = 0;
    if (!statements) return;
    mote_add_code(base->importer, base->emitter.init,
                  mote_formula_of(base->importer, "%s velocity = %v * %v; position = %v;", statements->text,
                                  mote_affine_formula(base->importer, &turn, "aim"), speed_operand(self),
                                  mote_affine_formula(base->importer, &frame, "position")));
}

/* Velocities are the same from the rim of any cone. Further in they lean less, and are slower. */
static void add_cone(birth *self, double thickness) {
    engine_system *base = &self->system->base;
    double angle = setting(self, "angle", PI / 6), radius = self->shape.radius;
    bool is_straight = fabs(angle) < 1e-4 || mote_track_is(self->speed, 0);
    self->shape.even_radius = false;
    self->shape.inner = radius * sqrt(1 - thickness);
    if (is_straight || (thickness == 0 && angle > 0 && angle < PI)) {
        place(self, BIRTH_RING);
        if (is_straight) mote_launch_along(base, &base->frame, 2, self->speed);
        if (!is_straight) mote_launch_from(base, &base->frame, -radius / tan(angle), self->speed);
        return;
    }
    mote_birth_shape unit = {BIRTH_RING, .radius = 1, .inner = sqrt(1 - thickness), .arc = self->shape.arc,
                             .along = self->shape.along};
    mote_affine identity = AFFINE_IDENTITY;
    mote_add_birth_shape(&base->emitter, &unit, &identity);
    add_aimed(self,
              mote_formula_of(base->importer,
                              "let lean = %g * length(position); let aim = position * sin(lean) + [0, 0, cos(lean)];",
                              angle),
              radius);
}

/* A point of the outline, drawn in toward the middle. */
static void add_rectangle(birth *self, double thickness) {
    engine_system *base = &self->system->base;
    double x = setting(self, "width", 10) / 2, y = setting(self, "height", 10) / 2;
    mote_json_add(
        base->importer, base->emitter.init,
        "{type: 'position', along: %v, zone: {type: 'route', closed: true, points: [[%g, %g, 0], [%g, %g, 0], [%g, %g, 0], [%g, %g, 0]]}}",
        self->shape.along, -x, -y, x, -y, x, y, -x, y);
    add_aimed(
        self,
        mote_formula_of(base->importer, "let aim = normalize(position); position *= 1 - %g * random(2);", thickness),
        1);
}

static void add_grid(birth *self) {
    engine_system *base = &self->system->base;
    double width = setting(self, "width", 1), height = setting(self, "height", 1);
    double columns = fmax(setting(self, "column", 10), 1), rows = fmax(setting(self, "row", 10), 1);
    add_aimed(
        self,
        mote_formula_of(
            base->importer,
            "let aim = [0, 0, 1]; position = floor([random(2) * %g, random(3) * %g, 0]) * [%g, %g, 0] - [%g, %g, 0];",
            columns, rows, width / columns, height / rows, width / 2, height / 2),
        1);
}

static void add_mesh(birth *self, const mote_node *geometry) {
    engine_system *base = &self->system->base;
    quarks_mesh mesh = mote_quarks_mesh(base->importer, geometry);
    mote_affine frame = mote_affine_join(base->frame, affine_scaling(mesh.size[0], mesh.size[1], mesh.size[2]));
    mote_birth_shape shape = {BIRTH_MESH, .mesh = mesh.source,
                              .speed = mote_track_is(self->speed, 0) ? NULL : start_value(base, self->speed)};
    mote_add_birth_shape(&base->emitter, &shape, &frame);
}

static void add_shape(birth *self) {
    engine_system *base = &self->system->base;
    mote_importer *importer = base->importer;
    const mote_node *given = self->given,
                    *geometry = mote_quarks_resource(importer, given, mote_member(given, "mesh") ? "mesh" : "geometry");
    double thickness = clamp(setting(self, "thickness", 1), 0, 1),
           radius = mote_telling_radius(&base->frame, setting(self, "radius", 10));
    double arc = round(setting(self, "arc", 2 * PI) * 180 / PI),
           pace = mote_track_at(mote_quarks_track(importer, given, "speed", 1), 0.5);
    self->shape = (mote_birth_shape){
        .radius = radius,
        .inner = radius * (1 - thickness),
        .arc = arc,
        .even_radius = true,
        .along = mote_along_arc(importer, (int)setting(self, "mode", 0), pace, setting(self, "spread", 0))};
    bool is_ball = !given || has_type(given, "sphere") || has_type(given, "hemisphere");
    if ((is_ball || has_type(given, "donut")) && (arc < 360 || self->shape.along))
        mote_quarks_lose(self->system, given, "the shape's arc is left out: births are at random all the way round");

    if (is_ball || has_type(given, "circle")) {
        place(self, !is_ball ? BIRTH_RING : has_type(given, "hemisphere") ? BIRTH_HEMISPHERE : BIRTH_SPHERE);
        mote_launch_from(base, &base->frame, 0, self->speed);
    } else if (has_type(given, "cone")) {
        add_cone(self, thickness);
    } else if (has_type(given, "donut")) {
        self->shape.inner = mote_telling_radius(&base->frame, setting(self, "donutRadius", radius * 0.2));
        self->shape.shell = thickness == 0;
        place(self, BIRTH_TORUS);
        mote_launch_from_ring(base, &base->frame, radius, self->speed);
    } else if (has_type(given, "rectangle")) {
        add_rectangle(self, thickness);
    } else if (has_type(given, "grid")) {
        add_grid(self);
    } else if (geometry) {
        add_mesh(self, geometry);
    } else {
        if (!has_type(given, "point"))
            mote_quarks_lose(self->system, given, "this shape is not read; a point stands in");
        place(self, BIRTH_POINT);
        /* Velocities fill a ball. */
        if (!mote_track_is(self->speed, 0))
            mote_launch_anywhere(base, mote_formula_of(importer, "%v * pow(random(2), 1 / 3)", speed_operand(self)));
    }
}

/* What the parent and the behaviours do to a velocity at birth. */
static void redirect(quarks_system *system) {
    mote_importer *importer = system->base.importer;
    mote_emitter_draft *emitter = &system->base.emitter;
    const mote_scene_node *node = system->base.node;
    if (node->sources.count && member_number(importer, node->sources.items[0].how, "useVelocityAsBasis", 0) != 0) {
        mote_add_code(
            importer, emitter->init,
            mote_json_of(
                importer,
                "'let ahead = normalize(parent.velocity + [0, 0, 1e-6]); let side = normalize([1e-9 - ahead.y, ahead.x, 0]); "
                "let up = cross(ahead, side); position = side * position.x + up * position.y + ahead * position.z; "
                "velocity = side * velocity.x + up * velocity.y + ahead * velocity.z;'"));
    }
    const mote_node *change = mote_quarks_behavior(system, "ChangeEmitDirection");
    if (change) {
        mote_json *tilt = mote_track_operand(emitter, "tilt", mote_quarks_track(importer, change, "angle", 0),
                                             (mote_over){"0", 0, 1});
        mote_add_code(
            importer, emitter->init,
            mote_formula_of(importer,
                            "let aside = normalize(cross(velocity, [random(3), random(4), random(5)] - 0.5)); "
                            "velocity = velocity * cos(%v) + aside * speed * sin(%v);",
                            tilt, tilt));
    }
    if (mote_quarks_behavior(system, "SizeBySpeed") || mote_quarks_behavior(system, "ColorBySpeed") ||
        mote_quarks_behavior(system, "RotationBySpeed")) {
        mote_json_add(importer, emitter->variables, "start_speed: 0");
        mote_add_code(importer, emitter->init, mote_json_of(importer, "'start_speed = speed;'"));
    }
}

void mote_quarks_add_births(quarks_system *system) {
    engine_system *base = &system->base;
    mote_importer *importer = base->importer;
    mote_track life =
        mote_track_clamped(importer, mote_quarks_track(importer, system->own, "startLife", 5), 0, INFINITY);
    mote_add_init(&base->emitter, "life", start_value(base, life));
    add_shape(
        &(birth){system, mote_member(system->own, "shape"),
                 .speed = track_scaled(mote_quarks_track(importer, system->own, "startSpeed", 0), system->scale)});
    redirect(system);
}
