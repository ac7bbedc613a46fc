/* Where particles start, and how fast. */
#include "import/engine/launch.h"
#include "import/engine/zones.h"
#include "import/unity/unity.h"

/* Each shell is an older form of the shape before it. */
enum {
    SPHERE,
    SPHERE_SHELL,
    HEMISPHERE,
    HEMISPHERE_SHELL,
    CONE,
    BOX,
    MESH,
    CONE_SHELL,
    CONE_VOLUME,
    CONE_VOLUME_SHELL,
    CIRCLE,
    CIRCLE_EDGE,
    EDGE,
    MESH_RENDERER,
    SKINNED_MESH,
    BOX_SHELL,
    BOX_EDGES,
    DONUT,
    RECTANGLE,
    SPRITE,
    SPRITE_RENDERER
};

typedef struct {
    unity_system *system;
    const unity_value *module;
    int type;
    mote_affine frame;
    mote_birth_shape shape;
    mote_track speed; /* 0 where the shape's own direction is not used */
} birth;

static mote_affine frame_of(const unity_system *system, const unity_value *module) {
    double angles[3] = {0}, scale[3] = {1, 1, 1};
    mote_unity_vector(mote_unity_get(module, "m_Rotation"), "xyz", angles);
    mote_unity_vector(mote_unity_get(module, "m_Scale"), "xyz", scale);
    mote_affine frame = mote_affine_join(mote_affine_turning(1, angles[1]), mote_affine_turning(0, angles[0]));
    frame = mote_affine_join(frame, mote_affine_turning(2, angles[2]));
    /* An axis of length 0 would lose its direction. */
    EACH_AXIS(i) scale[i] = fabs(scale[i]) < 1e-7 ? 1e-7 : scale[i];
    frame = mote_affine_join(frame, affine_scaling(scale[0], scale[1], scale[2]));
    mote_unity_vector(mote_unity_get(module, "m_Position"), "xyz", frame.origin);
    return mote_affine_join(system->base.frame, frame);
}

/* A radius or an arc is a map of its value and how it is gone through, or in older files a bare number. */
static double extent_of(const unity_value *module, const char *key, double usual) {
    const unity_value *extent = mote_unity_get(module, key);
    return mote_unity_number(extent, extent && extent->text ? "" : "value", usual);
}

static mote_json *along_of(const birth *self, const char *key, double length) {
    const unity_value *extent = mote_unity_get(self->module, key);
    double pace = mote_unity_mean(self->system, extent, "speed", 1, "the shape's Speed") * self->system->pace /
                  fmax(length, 1e-6);
    return mote_along_arc(self->system->base.importer, unity_choice(extent, "mode", 0), pace,
                          mote_unity_number(extent, "spread", 0));
}

static void place(birth *self, mote_birth_kind kind) {
    self->shape.kind = kind;
    mote_add_birth_shape(&self->system->base.emitter, &self->shape, &self->frame);
}

/* Its directions spread as if from a tip behind its base. */
static void add_cone(birth *self) {
    engine_system *base = &self->system->base;
    mote_importer *importer = base->importer;
    double angle = clamp(mote_unity_number(self->module, "angle", 25), 0, 90);
    bool spreads = angle > 0.01;
    double tip[3] = {0, 0, spreads ? -self->shape.radius / tan(angle * PI / 180) : 0};
    place(self, BIRTH_RING);
    if (spreads) {
        mote_launch_from(base, &self->frame, tip[2], self->speed);
    } else {
        mote_launch_along(base, &self->frame, 2, self->speed);
    }
    if (self->type != CONE_VOLUME && self->type != CONE_VOLUME_SHELL) return;
    mote_affine_point(&self->frame, tip, tip);
    mote_json *way = spreads ? mote_formula_of(importer, "position - %v", mote_vector_json(importer, tip))
                             : mote_vector_json(importer, self->frame.axes[2]);
    mote_add_code(importer, base->emitter.init,
                  mote_formula_of(importer, "position += normalize(%v) * random(2) * %g;", way,
                                  mote_unity_number(self->module, "length", 5) * mote_affine_stretch(&self->frame, 2)));
}

static void add_box(birth *self) {
    static const char *const old_keys[] = {"boxX", "boxY", "boxZ"};
    EACH_AXIS(i) self->shape.size[i] = mote_unity_number(self->module, old_keys[i], 1);
    if (self->type == RECTANGLE) self->shape.size[2] = 0;
    self->shape.shell = self->type == BOX_SHELL || self->type == BOX_EDGES;
    if (self->type == BOX_EDGES) mote_unity_lose(self->system, self->module, "a box's faces stand in for its edges");
    double thickness[3] = {0};
    mote_unity_vector(mote_unity_get(self->module, "boxThickness"), "xyz", thickness);
    if (self->shape.shell && dot3(thickness, thickness) > 0)
        mote_unity_lose(self->system, self->module, "Box Thickness is left out");
    place(self, BIRTH_BOX);
    mote_launch_along(&self->system->base, &self->frame, 2, self->speed);
}

/* Returns false if it has no mesh. */
static bool add_mesh(birth *self) {
    engine_system *base = &self->system->base;
    unity_mesh mesh = mote_unity_mesh(base->importer, mote_unity_get(self->module, "m_Mesh"));
    if (!mesh.source) return false;
    enum { ON_TRIANGLES = 2 };
    if (unity_choice(self->module, "placementMode", ON_TRIANGLES) != ON_TRIANGLES)
        mote_unity_lose(self->system, self->module, "the mesh's faces stand in for its vertices or edges");
    if (unity_flag(self->module, "m_MeshNormalOffset") || unity_flag(self->module, "m_UseMeshMaterialIndex"))
        mote_unity_lose(self->system, self->module, "the mesh's Normal Offset and Single Material are left out");
    self->frame = mote_affine_join(
        self->frame, mote_affine_join(mesh.turn, affine_scaling(mesh.size[0], mesh.size[1], mesh.size[2])));
    self->shape.mesh = mesh.source;
    self->shape.speed = mote_track_is(self->speed, 0) ? NULL : start_value(base, self->speed);
    place(self, BIRTH_MESH);
    return true;
}

static void add_shape(birth *self) {
    engine_system *base = &self->system->base;
    mote_birth_shape *shape = &self->shape;
    int type = self->type;
    bool is_shell = type == SPHERE_SHELL || type == HEMISPHERE_SHELL || type == CONE_SHELL ||
                    type == CONE_VOLUME_SHELL || type == CIRCLE_EDGE;
    double thickness = is_shell ? 0 : clamp(mote_unity_number(self->module, "radiusThickness", 1), 0, 1);
    shape->radius = mote_telling_radius(&self->frame, extent_of(self->module, "radius", 1));
    shape->inner = shape->radius * (1 - thickness);
    shape->arc = extent_of(self->module, "arc", 360);
    shape->along = type == EDGE ? along_of(self, "radius", 2 * shape->radius) : along_of(self, "arc", shape->arc / 360);
    if ((type <= HEMISPHERE_SHELL || type == DONUT) && (shape->arc < 360 || shape->along))
        mote_unity_lose(self->system, self->module,
                        "the shape's arc is left out: births are at random all the way round");

    if (type <= HEMISPHERE_SHELL || type == CIRCLE || type == CIRCLE_EDGE) {
        place(self, type <= SPHERE_SHELL ? BIRTH_SPHERE : type <= HEMISPHERE_SHELL ? BIRTH_HEMISPHERE : BIRTH_RING);
        mote_launch_from(base, &self->frame, 0, self->speed);
    } else if (type == CONE || (type >= CONE_SHELL && type <= CONE_VOLUME_SHELL)) {
        add_cone(self);
    } else if (type == BOX || type == BOX_SHELL || type == BOX_EDGES || type == RECTANGLE) {
        add_box(self);
    } else if (type == EDGE) {
        place(self, BIRTH_LINE);
        mote_launch_along(base, &self->frame, 1, self->speed);
    } else if (type == DONUT) {
        shape->inner = mote_telling_radius(&self->frame, mote_unity_number(self->module, "donutRadius", 0.2));
        shape->shell = thickness == 0;
        if (thickness > 0 && thickness < 1)
            mote_unity_lose(self->system, self->module, "a solid donut stands in for a hollow one");
        place(self, BIRTH_TORUS);
        mote_launch_from_ring(base, &self->frame, shape->radius, self->speed);
    } else if (type != MESH || !add_mesh(self)) {
        mote_unity_lose(self->system, self->module,
                        "it emits from a sprite, or from a mesh that is not given as an asset; a point stands in");
        place(self, BIRTH_POINT);
        if (!mote_track_is(self->speed, 0)) mote_launch_anywhere(base, start_value(base, self->speed));
    }
}

/* Blends the shape's own direction with another, and keeps the speed. */
static void bend(const birth *self, const mote_json *direction, double share) {
    mote_importer *importer = self->system->base.importer;
    if (share <= 0 || mote_track_is(self->speed, 0)) return;
    mote_add_code(importer, self->system->base.emitter.init,
                  mote_formula_of(importer,
                                  "velocity = normalize(mix(normalize(velocity), normalize(%v), %g)) * speed;",
                                  direction, fmin(share, 1)));
}

static void add_place_and_speed(unity_system *system, mote_track speed) {
    engine_system *base = &system->base;
    mote_importer *importer = base->importer;
    const unity_value *module = unity_module(system->parts, "ShapeModule");
    double scatter = mote_unity_number(unity_either(module, "randomDirectionAmount", "randomDirection"), "", 0);
    birth self = {system, module, unity_choice(module, "type", CONE), frame_of(system, module),
                  .speed = scatter < 1 ? speed : track_between(0, 0)};
    if (!module) {
        place(&self, BIRTH_POINT);
        mote_launch_along(base, &self.frame, 2, speed);
        return;
    }
    add_shape(&self);
    if (scatter >= 1 && !mote_track_is(speed, 0)) {
        /* A cone's random directions stay within it. */
        bool is_cone = self.type == CONE || self.type == CONE_SHELL;
        mote_affine unit = mote_affine_unscaled(self.frame);
        mote_json_add(importer, base->emitter.init,
                      "{type: 'cone_velocity', value: %v, angle: %g, even: true, speed: %v}",
                      mote_vector_json(importer, unit.axes[2]),
                      is_cone ? clamp(mote_unity_number(module, "angle", 25), 0, 90) : 180, start_value(base, speed));
    }
    mote_json *anywhere = mote_formula_of(importer, "[random(3), random(4), random(5)] * 2 - 1");
    bend(&self, anywhere, scatter);
    bend(&self, mote_formula_of(importer, "position - %v", mote_vector_json(importer, self.frame.origin)),
         mote_unity_number(module, "sphericalDirectionAmount", 0));
    double jitter = mote_unity_number(module, "randomPositionAmount", 0) * mote_affine_scale(&base->frame);
    if (jitter > 0) {
        mote_add_code(
            importer, base->emitter.init,
            mote_formula_of(importer, "position += normalize([random(6), random(7), random(8)] - 0.5) * %g;", jitter));
    }
    if (unity_refers(mote_unity_get(module, "m_Texture")))
        mote_unity_lose(system, module, "the shape's texture is left out");
}

void mote_unity_add_births(unity_system *system) {
    engine_system *base = &system->base;
    mote_track life = track_scaled(mote_unity_track(system->initial, "startLifetime", 5), 1 / system->pace);
    if (mote_track_peak(life) * system->pace < LARGEST_NUMBER / 2)
        mote_add_init(&base->emitter, "life", start_value(base, mote_track_clamped(base->importer, life, 0, INFINITY)));
    add_place_and_speed(system,
                        track_scaled(mote_unity_track(system->initial, "startSpeed", 5), system->pace * system->scale));

    const unity_value *module = unity_module(system->parts, "InheritVelocityModule");
    mote_track share =
        module ? mote_unity_track(module, "m_Curve", 0) : mote_unity_track(system->initial, "inheritVelocity", 0);
    if (mote_track_is(share, 0) || (base->is_local && !base->node->is_fed)) return;
    if (!mote_track_is_steady(share) || unity_flag(module, "m_Mode"))
        mote_unity_lose(system, module, "velocity is inherited once, at birth");
    if (!mote_track_is_steady(share)) share = track_between(mote_track_at(share, 0), mote_track_at(share, 0));
    if (base->node->is_fed) {
        mote_add_init(&base->emitter, "velocity",
                      mote_formula_of(base->importer, "parent.velocity * %v",
                                      mote_track_operand(&base->emitter, "inherited", share, OVER_LIFE)));
    } else {
        mote_add_init(&base->emitter, "inherit_velocity", mote_track_json(base->importer, share, OVER_LIFE));
    }
}
