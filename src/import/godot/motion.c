/* What moves particles once they are born. */
#include "import/engine/motion.h"
#include "import/godot/godot.h"

enum { MOST_PROPS = 32 };

static const char *space_of(const godot_system *system) {
    return system->is_local ? "local" : NULL;
}

/* A speed for a `power` of 1, and an acceleration for 2. */
static mote_track paced(const godot_system *system, const char *name, int power, int axis) {
    return track_scaled(mote_godot_track(system, name, 0, axis),
                        mote_affine_scale(&system->motion) * pow(system->pace, power));
}

static void gravity_of(const godot_system *system, double gravity[3]) {
    bool is_flat = system->is_cpu && system->is_2d;
    memcpy(gravity, (double[]){0, is_flat ? 980 : -9.8, 0}, 3 * sizeof *gravity);
    mote_godot_vector(system->process, "gravity", gravity, is_flat ? 2 : 3);
    /* A 2D node takes this for a material that is new, and changes it. */
    if (system->is_2d && !godot_process_flag(system, "disable_z") && !mote_godot_value(system->process, "gravity") &&
        !is_flat)
        gravity[1] = 98;
    if (!system->is_cpu && !godot_is(system->process, "ParticleProcessMaterial")) gravity[1] = 0;
    if (system->is_planar) gravity[2] = 0;
    mote_affine_direction(&system->motion, gravity, gravity);
    EACH_AXIS(i) gravity[i] *= system->pace * system->pace;
}

static void add_forces(godot_system *system) {
    mote_importer *importer = system->importer;
    mote_json *update = system->emitter.update, *center = mote_vector_unless_zero(importer, system->frame.origin);
    double gravity[3];
    gravity_of(system, gravity);
    mote_json *pull = mote_vector_unless_zero(importer, gravity);
    if (pull) mote_json_add(importer, update, "{type: 'accelerate', value: %v, space: %s}", pull, space_of(system));

    mote_json *inward =
        mote_track_unless(importer, track_scaled(paced(system, "radial_accel", 2, 0), -1), OVER_LIFE, 0);
    if (inward) mote_json_add(importer, update, "{type: 'attract', center: %v, strength: %v}", center, inward);

    /* In 3D it circles the line of gravity, and there is none without gravity. */
    double axis[3] = {0, 0, system->is_2d ? -1 : 1};
    for (int i = 0; !system->is_planar && i < 3; i++) axis[i] = -gravity[i];
    mote_json *around = mote_track_unless(importer, paced(system, "tangential_accel", 2, 0), OVER_LIFE, 0);
    if (around && normalize3(axis) > 0) {
        mote_json_add(importer, update, "{type: 'vortex', axis: %v, center: %v, strength: %v}",
                      mote_vector_json(importer, axis), center, around);
    }
}

static void add_speed_change(godot_system *system, const char *name, const char *pattern, mote_track track) {
    if (mote_track_is(track, 0)) return;
    mote_add_code(
        system->importer, system->emitter.update,
        mote_formula_of(system->importer, pattern, mote_track_operand(&system->emitter, name, track, OVER_LIFE)));
}

static void add_speed_changes(godot_system *system) {
    const double friction = 0.05; /* Godot's share of the speed squared */
    add_speed_change(system, "thrust", "velocity += normalize(velocity) * %v * dt;",
                     paced(system, "linear_accel", 2, 0));
    if (godot_process_flag(system, "damping_as_friction")) {
        add_speed_change(system, "friction", "velocity /= 1 + speed * %v * dt;",
                         track_scaled(mote_godot_track(system, "damping", 0, 0), friction));
    } else {
        add_speed_change(system, "damping", "velocity -= normalize(velocity) * clamp(%v * dt, 0, speed);",
                         paced(system, "damping", 2, 0));
    }
    mote_hermite limit =
        mote_godot_curve(system->importer, mote_godot_resource(system->process, "velocity_limit_curve"), 0);
    if (!limit.count) return;
    mote_track most = mote_track_clamped(system->importer, track_of(system->pace, system->pace, limit), 0, INFINITY);
    mote_add_update(&system->emitter, "limit_speed", mote_track_json(system->importer, most, OVER_LIFE));
}

static void add_drifts(godot_system *system) {
    const godot_section *process = system->process;
    mote_affine pivot = AFFINE_IDENTITY;
    mote_godot_vector(process, "velocity_pivot", pivot.origin, 3);
    pivot = mote_affine_join(system->frame, pivot);
    mote_add_radial_drift(&system->emitter, paced(system, "radial_velocity", 1, 0), pivot.origin);

    /* In turns a second: backward in a plane, and in 3D only with a curve. */
    bool has_curve = mote_godot_value(process, "orbit_velocity_curve") && !system->is_cpu;
    for (int axis = system->is_planar ? 2 : 0; axis < 3 && (system->is_planar || has_curve); axis++) {
        mote_track turns = mote_godot_track(system, "orbit_velocity", 0, axis);
        mote_add_orbit(&system->emitter, track_scaled(turns, system->pace * (system->is_planar ? -360 : 360)), &pivot,
                       axis);
    }
    if (!mote_godot_value(process, "directional_velocity_curve")) return;
    mote_track drift[3];
    EACH_AXIS(axis) drift[axis] = track_scaled(mote_godot_track(system, "directional_velocity", 1, axis), system->pace);
    if (system->is_planar) drift[2] = track_between(0, 0);
    mote_add_vector(system->importer, system->emitter.update, "drift", drift, &system->motion, NULL);
}

/* At each of its steps, Godot turns a share of the velocity toward the noise, and speeds it up a little. */
static void add_turbulence(godot_system *system) {
    mote_importer *importer = system->importer;
    const godot_section *process = system->process;
    if (!godot_flag(process, "turbulence_enabled")) return;
    double steps = mote_godot_number(system->own, "fixed_fps", 30),
           scale = mote_godot_number(process, "turbulence_noise_scale", 9);
    double frequency = fabs(4 * pow(fmax(scale, 0) / 10, 0.25) - 4);
    mote_track share = mote_godot_track(system, "turbulence_influence", 0.1, 0);
    mote_hermite curve = mote_godot_curve(importer, mote_godot_resource(process, "turbulence_influence_over_life"), 0);
    share = track_of(share.ends[0].factor, share.ends[1].factor, curve);
    mote_json *moment =
        mote_formula_of(importer, "time * %g", mote_godot_number(process, "turbulence_noise_speed_random", 0.2));
    mote_add_code(
        importer, system->emitter.update,
        mote_formula_of(importer,
                        "let p = position * %g; let flow = normalize(%v%s); let share = saturate(%v); "
                        "velocity = mix(velocity, flow * speed * (1.2 - 0.2 * share), saturate(share * %g * dt));",
                        mote_tidy(frequency, frequency), mote_flow_formula(importer, "p", moment),
                        system->is_planar ? " * [1, 1, 0]" : "",
                        mote_track_operand(&system->emitter, "swirl", share, OVER_LIFE),
                        (steps > 0 ? steps : 60) * system->pace));
}

/* NULL unless the node is a collider that Mote has. */
static mote_json *collider_of(mote_importer *importer, const godot_section *prop, const mote_affine *frame) {
    mote_json *center = mote_vector_unless_zero(importer, frame->origin);
    if (godot_is(prop, "GPUParticlesCollisionSphere3D")) {
        return mote_json_of(importer, "{type: 'sphere', radius: %g, center: %v}",
                            fabs(mote_godot_number(prop, "radius", 1)) * mote_affine_scale(frame), center);
    }
    if (!godot_is(prop, "GPUParticlesCollisionBox3D")) return NULL;
    double size[3] = {2, 2, 2}, angles[3];
    mote_godot_vector(prop, "size", size, 3);
    EACH_AXIS(i) size[i] = fabs(size[i]) * mote_affine_stretch(frame, i);
    mote_affine turn = mote_affine_unscaled(*frame);
    mote_affine_angles(&turn, angles);
    return mote_json_of(importer, "{type: 'box', size: %v, center: %v, rotation: %v}", mote_vector_json(importer, size),
                        center, mote_vector_unless_zero(importer, angles));
}

static void add_collider(godot_system *system, const mote_json *shape, const char *space) {
    enum { HIDE_ON_CONTACT = 2 };
    const godot_section *process = system->process;
    mote_json *response = godot_choice(process, "collision_mode", 0) == HIDE_ON_CONTACT
                              ? mote_json_of(system->importer, "{kill: true}")
                              : mote_json_of(system->importer, "{bounce: %g, friction: %g}",
                                             clamp(mote_godot_number(process, "collision_bounce", 0), 0, 10),
                                             clamp(mote_godot_number(process, "collision_friction", 0), 0, 1));
    mote_json_add(system->importer, system->emitter.update, "{type: 'collide', space: %s, ...%v, shape: %v}", space,
                  response, shape);
}

/* The colliders and attractors that belong to the effect; and for all others, the host's scene. */
static void add_props(godot_system *system) {
    mote_importer *importer = system->importer;
    bool collides = godot_flag(system->process, "collision_mode");
    bool is_attracted = !system->is_cpu && mote_godot_number(system->process, "attractor_interaction_enabled", 1) != 0;
    for (size_t i = 0; i < MIN(system->props.count, MOST_PROPS); i++) {
        const mote_scene_node *node = system->props.items[i];
        const godot_section *prop = node->data;
        if (!(strstr(prop->type, "Attractor") ? is_attracted : collides)) continue;
        mote_affine frame = mote_scene_frame(system->top, node);
        mote_json *shape = collider_of(importer, prop, &frame);
        if (shape) {
            add_collider(system, shape, "local");
        } else if (godot_is(prop, "GPUParticlesAttractorSphere3D")) {
            mote_godot_warn_of_attractor(importer, prop);
            /* Godot's fades toward its edge, so this has its mean strength. */
            double fading = 1 + fmax(mote_godot_number(prop, "attenuation", 1), 0);
            mote_json_add(importer, system->emitter.update, "{type: 'attract', strength: %g, center: %v, radius: %g}",
                          mote_godot_number(prop, "strength", 1) / fading * system->pace * system->pace,
                          mote_vector_unless_zero(importer, frame.origin),
                          fabs(mote_godot_number(prop, "radius", 1)) * mote_affine_scale(&frame));
        } else {
            mote_importer_warn(importer, node->place, "a %s is left out", excerpt_of(prop->type).text);
        }
    }
    if (system->props.count > MOST_PROPS)
        mote_importer_warn(importer, system->top->place, "only the first %d colliders and attractors are kept",
                           MOST_PROPS);
    if (!collides) return;
    add_collider(system, mote_json_of(importer, "{type: 'host'}"), NULL);
    double radius = fabs(mote_godot_number(system->own, "collision_base_size", system->is_2d ? 1 : 0.01));
    mote_add_init(&system->emitter, "radius", mote_json_of(importer, "%g", radius));
}

void mote_godot_add_motion(godot_system *system) {
    add_forces(system);
    add_speed_changes(system);
    add_turbulence(system);
    add_drifts(system);
    add_props(system);
}
