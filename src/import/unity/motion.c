/* What moves particles after their birth. */
#include "import/engine/motion.h"
#include "import/unity/unity.h"

enum { MOST_PLANES = 16, MOST_OCTAVES = 4 };

/* `power` is that of time in its unit: 1 for a speed, and 2 for an acceleration. */
static void read_vector(const unity_system *system, const unity_value *module, const char *const keys[3], int power,
                        mote_track out[3]) {
    EACH_AXIS(i) out[i] = track_scaled(mote_unity_track(module, keys[i], 0), pow(system->pace, power));
}

static const char *const plain_axes[] = {"x", "y", "z"};

static mote_affine axes_of(const unity_system *system, const unity_value *module) {
    return unity_flag(module, "inWorldSpace") ? affine_scaling(system->scale, system->scale, -system->scale)
                                              : system->motion;
}

static void add_forces(unity_system *system) {
    const double gravity = 9.81;
    engine_system *base = &system->base;
    mote_track weight = track_scaled(mote_unity_track(system->initial, "gravityModifier", 0),
                                     -gravity * system->pace * system->pace * (base->is_local ? system->scale : 1));
    if (!mote_track_is(weight, 0)) {
        mote_over over = over_cycle(base, weight);
        over = base->node->is_fed ? OVER_LIFE : (mote_over){over.formula, 0, over.length};
        mote_add_update(&base->emitter, "accelerate",
                        mote_json_of(base->importer, "[0, %v, 0]", mote_track_json(base->importer, weight, over)));
    }
    const unity_value *module = unity_module(system->parts, "ForceModule");
    mote_track force[3];
    read_vector(system, module, plain_axes, 2, force);
    /* A force that is drawn afresh in each frame comes to its mean. */
    EACH_AXIS(i) {
        if (unity_flag(module, "randomizePerFrame") && mote_track_is_steady(force[i]))
            force[i] = track_between(mote_track_at(force[i], 0), mote_track_at(force[i], 0));
    }
    mote_affine axes = axes_of(system, module);
    mote_add_vector(base->importer, base->emitter.update, "accelerate", force, &axes,
                    unity_flag(module, "inWorldSpace") ? NULL : "local");
}

/* The speed modifier multiplies all of a particle's motion. What is not its velocity gets the modifier's mean. */
static double mean_modifier(const unity_system *system) {
    return mote_track_at(mote_unity_track(unity_module(system->parts, "VelocityModule"), "speedModifier", 1), 0.5);
}

/* A steady velocity is part of the particle's own from birth, since limits and collisions act on the sum. */
static void add_velocities(unity_system *system, const unity_value *module) {
    static const char *const orbits[] = {"orbitalX", "orbitalY", "orbitalZ"};
    static const char *const offsets[] = {"orbitalOffsetX", "orbitalOffsetY", "orbitalOffsetZ"};
    mote_emitter_draft *emitter = &system->base.emitter;
    mote_track drift[3], steady[3], turns[3];
    read_vector(system, module, plain_axes, 1, drift);
    EACH_AXIS(i) {
        bool is_steady = mote_track_is_steady(drift[i]);
        steady[i] = is_steady ? drift[i] : track_between(0, 0);
        drift[i] = track_scaled(drift[i], is_steady ? 0 : mean_modifier(system));
    }
    mote_affine axes = axes_of(system, module), pivot = AFFINE_IDENTITY;
    const char *space = unity_flag(module, "inWorldSpace") ? "world" : NULL;
    mote_add_vector(emitter->importer, emitter->init, "velocity", steady, &axes, space);
    mote_add_vector(emitter->importer, emitter->update, "drift", drift, &axes, space);

    EACH_AXIS(i) pivot.origin[i] = mote_unity_mean(system, module, offsets[i], 0, "the orbit's Offset");
    pivot = mote_affine_join(system->motion, pivot);
    read_vector(system, module, orbits, 1, turns);
    EACH_AXIS(i) mote_add_orbit(emitter, track_scaled(turns[i], mean_modifier(system) * 180 / PI), &pivot, i);
    mote_add_radial_drift(
        emitter,
        track_scaled(mote_unity_track(module, "radial", 0), mean_modifier(system) * system->pace * system->scale),
        pivot.origin);
    mote_add_speed_factor(emitter, mote_unity_track(module, "speedModifier", 1));
}

/* `dampen` is the share of the excess that is lost in a thirtieth of a second. */
static void add_limits(unity_system *system, const unity_value *module) {
    mote_importer *importer = system->base.importer;
    mote_emitter_draft *emitter = &system->base.emitter;
    double dampen = clamp(mote_unity_number(module, "dampen", 0), 0, 1);
    mote_track limit = mote_unity_track(module, "magnitude", 1);
    if (dampen > 0 && unity_flag(module, "separateAxis")) {
        mote_unity_lose(system, module, "the largest of the axes' speed limits stands in for all three");
        EACH_AXIS(i) {
            mote_track own = mote_unity_track(module, plain_axes[i], 1);
            if (i == 0 || mote_track_peak(own) > mote_track_peak(limit)) limit = own;
        }
    }
    mote_add_speed_limit(emitter, track_scaled(limit, system->pace * system->scale),
                         dampen < 1 ? -30 * log(1 - dampen) * system->pace : INFINITY);

    /* The drag is a loss of speed, times the particle's cross-section and the square of its speed if it says so. */
    bool by_size = unity_flag(module, "multiplyDragByParticleSize"),
         by_speed = unity_flag(module, "multiplyDragByParticleVelocity");
    double scale = fmax(system->scale, 1e-6);
    mote_track drag = track_scaled(mote_unity_track(module, "drag", 0),
                                   (by_size ? PI / 4 / (scale * scale) : 1) *
                                       (by_speed ? 1 / scale : system->pace * system->pace * scale));
    if (mote_track_is(drag, 0)) return;
    mote_add_code(importer, emitter->update,
                  mote_formula_of(importer,
                                  by_speed ? "velocity /= 1 + speed * %v%s * dt;"
                                           : "velocity -= normalize(velocity) * min(%v%s * dt, speed);",
                                  mote_track_operand(emitter, "air_drag", drag, OVER_LIFE),
                                  by_size ? " * size.x * size.x" : ""));
}

/* The statements that set `flow` for the point `p`. Each further octave is finer and weaker, and their weights add up
 * to 1. */
static const char *octaves_of(mote_importer *importer, const unity_value *module, double scroll) {
    int count = (int)clamp(mote_unity_number(module, "octaves", 1), 1, MOST_OCTAVES);
    double weaker = clamp(mote_unity_number(module, "octaveMultiplier", 0.5), 0, 1), total = 0;
    double finer = clamp(mote_unity_number(module, "octaveScale", 2), 1, 4);
    for (int i = 0; i < count; i++) total += pow(weaker, i);
    const char *points = "", *sum = "";
    for (int i = 0; i < count; i++) {
        const char *point = i ? mote_importer_format(importer, "p%d", i + 1) : "p";
        if (i) {
            points = mote_importer_format(importer, "%slet %s = p * %s; ", points, point,
                                          mote_number_text(pow(finer, i)).text);
        }
        mote_json *moment =
            scroll != 0 ? mote_formula_of(importer, "time * %g", scroll * pow(finer, i)) : mote_json_of(importer, "0");
        mote_json *flow = mote_flow_formula(importer, point, moment);
        if (count > 1) flow = mote_formula_of(importer, "%v * %g", flow, mote_tidy(pow(weaker, i) / total, 1));
        sum = mote_importer_format(importer, "%s%s%s", sum, i ? " + " : "", flow ? flow->text : "");
    }
    return mote_importer_format(importer, "%slet flow = %s;", points, sum);
}

/* Unity's noise is a flow that carries particles, and leaves their own velocity alone. */
static void add_noise(unity_system *system, const unity_value *module) {
    static const char *const keys[] = {"strength", "strengthY", "strengthZ"}, *const names[] = {"noise_x", "noise_y",
                                                                                                "noise_z"};
    const double typical = 2; /* of Unity's flow, in Mote's noise */
    mote_importer *importer = system->base.importer;
    mote_emitter_draft *emitter = &system->base.emitter;
    double frequency = mote_unity_number(module, "frequency", 0.5);
    double factor = typical * mean_modifier(system) * system->pace * system->scale *
                    (unity_flag(module, "damping") ? 1 : frequency) *
                    mote_unity_mean(system, module, "positionAmount", 1, "the noise's Position Amount");
    mote_json *strength = mote_track_operand(emitter, "noise_strength",
                                             track_scaled(mote_unity_track(module, keys[0], 1), factor), OVER_LIFE);
    if (unity_flag(module, "separateAxes")) {
        mote_json *each[3];
        EACH_AXIS(i)
            each[i] = i ? mote_track_operand(emitter, names[i],
                                             track_scaled(mote_unity_track(module, keys[i], 1), factor), OVER_LIFE)
                        : strength;
        mote_affine unit = mote_affine_unscaled(system->motion);
        int from[3] = {0, 1, 2};
        EACH_AXIS(i)
            EACH_AXIS(axis) from[i] = system->base.is_local && fabs(unit.axes[axis][i]) > 0.8 ? axis : from[i];
        strength = mote_formula_of(importer, "[%v, %v, %v]", each[from[0]], each[from[1]], each[from[2]]);
    }
    double scroll =
        mote_unity_mean(system, module, "scrollSpeed", 0, "the noise's Scroll Speed") * system->pace * frequency;
    if (factor != 0) {
        mote_add_code(importer, emitter->update,
                      mote_formula_of(importer, "let p = position * %g; %s position += flow * %v * dt;",
                                      frequency / fmax(system->scale, 1e-6), octaves_of(importer, module, scroll),
                                      strength));
    }
    if (unity_flag(module, "remapEnabled") || !mote_track_is(mote_unity_track(module, "rotationAmount", 0), 0) ||
        !mote_track_is(mote_unity_track(module, "sizeAmount", 0), 0))
        mote_unity_lose(system, module,
                        "the noise only moves particles: its remapping, rotation and size are left out");
}

static void add_plane(unity_system *system, const unity_value *reference, const mote_json *response) {
    mote_importer *importer = system->base.importer;
    const mote_scene_node *node = mote_unity_node(mote_unity_follow(system->parts->placement, reference));
    if (!node) return;
    mote_affine frame = AFFINE_IDENTITY;
    for (; node; node = node->parent) frame = mote_affine_join(node->local, frame);
    frame = mote_affine_unscaled(frame);
    EACH_AXIS(i) frame.origin[i] -= system->base.node->top->world.origin[i];
    mote_json_add(importer, system->base.emitter.update,
                  "{type: 'collide', space: 'local', ...%v, shape: {type: 'plane', axis: %v, center: %v}}", response,
                  frame.axes[1][1] < 1 - 1e-9 ? mote_vector_json(importer, frame.axes[1]) : NULL,
                  mote_vector_unless_zero(importer, frame.origin));
}

static void add_collision(unity_system *system, const unity_value *module) {
    const double no_limit = 10000; /* Unity's default for the speed that kills */
    mote_importer *importer = system->base.importer;
    mote_emitter_draft *emitter = &system->base.emitter;
    bool is_old = mote_unity_get(module, "dampen") != NULL;
    double dampen =
        clamp(mote_unity_mean(system, module, is_old ? "dampen" : "m_Dampen", 0, "the collision's Dampen"), 0, 1);
    double loss = mote_unity_mean(system, module, is_old ? "energyLossOnCollision" : "m_EnergyLossOnCollision", 0,
                                  "Lifetime Loss");
    mote_track bounce = track_scaled(mote_unity_track(module, is_old ? "bounce" : "m_Bounce", 1), 1 - dampen);
    mote_json *response =
        loss >= 1 ? mote_json_of(importer, "{kill: true}")
                  : mote_json_of(importer, "{bounce: %v, friction: %v}",
                                 mote_track_json(importer, mote_track_clamped(importer, bounce, 0, 10), OVER_LIFE),
                                 dampen > 0 ? mote_json_of(importer, "%g", dampen) : NULL);
    if (unity_flag(module, "type")) {
        mote_json_add(importer, emitter->update, "{type: 'collide', ...%v, shape: {type: 'host'}}", response);
        if (strcmp(unity_text(module, "collidesWith.m_Bits"), "4294967295") != 0 &&
            mote_unity_get(module, "collidesWith"))
            mote_unity_lose(system, module, "Collides With is left out: particles meet all of the host's scene");
        mote_add_floor(system->base.effect, system->base.node->top);
    } else {
        const unity_value *plane = unity_first(module, "m_Planes");
        for (int i = 0; i < MOST_PLANES; i++, plane = plane ? plane->next : NULL)
            add_plane(system, plane ? plane : mote_unity_get(module, mote_importer_format(importer, "plane%d", i)),
                      response);
    }
    double slowest = mote_unity_number(module, "minKillSpeed", 0) * system->pace * system->scale;
    if (slowest > 0 && loss < 1)
        mote_add_code(importer, emitter->update,
                      mote_formula_of(importer, "life *= !(contact && speed < %g);", slowest));
    double fastest = mote_unity_number(module, "maxKillSpeed", no_limit);
    if (fastest < no_limit && loss < 1)
        mote_add_code(
            importer, emitter->update,
            mote_formula_of(importer, "life *= !(contact && speed > %g);", fastest * system->pace * system->scale));
    if (loss > 0 && loss < 1)
        mote_add_code(importer, emitter->update, mote_formula_of(importer, "life *= 1 - %g * contact;", loss));
}

void mote_unity_add_motion(unity_system *system) {
    static const struct {
        const char *name;
        void (*add)(unity_system *, const unity_value *);
    } modules[] = {{"VelocityModule", add_velocities},
                   {"ClampVelocityModule", add_limits},
                   {"NoiseModule", add_noise},
                   {"CollisionModule", add_collision}};
    add_forces(system);
    for (int i = 0; i < COUNT_OF(modules); i++) {
        const unity_value *module = unity_module(system->parts, modules[i].name);
        if (module) modules[i].add(system, module);
    }
}
