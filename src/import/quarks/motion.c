/* The behaviours that move particles. */
#include "import/engine/motion.h"
#include "import/quarks/quarks.h"

enum { MOST_BEHAVIORS = 32 };

static void add_applied_force(quarks_system *system, const mote_node *behavior) {
    mote_importer *importer = system->base.importer;
    double direction[3] = {0};
    mote_numbers_of(importer, mote_member(behavior, "direction"), direction, 3);
    mote_affine_direction(&system->motion, direction, direction);
    double strength = mote_track_at(
        mote_quarks_track(importer, behavior, mote_member(behavior, "magnitude") ? "magnitude" : "force", 0), 0);
    EACH_AXIS(i) direction[i] *= strength;
    mote_json *value = mote_vector_unless_zero(importer, direction);
    if (value)
        mote_json_add(importer, system->base.emitter.update, "{type: 'accelerate', space: %s, value: %v}",
                      own_space(&system->base), value);
}

/* This one is in the world's axes, whatever the system's space. */
static void add_force_over_life(quarks_system *system, const mote_node *behavior) {
    mote_track force[3];
    EACH_AXIS(i) force[i] = mote_quarks_track(system->base.importer, behavior, (char[]){"xyz"[i], 0}, 0);
    mote_affine world = AFFINE_IDENTITY;
    mote_add_vector(system->base.importer, system->base.emitter.update, "accelerate", force, &world, NULL);
}

static void add_gravity(quarks_system *system, const mote_node *behavior) {
    mote_importer *importer = system->base.importer;
    double center[3] = {0};
    mote_numbers_of(importer, mote_member(behavior, "center"), center, 3);
    mote_affine_point(&system->motion, center, center);
    mote_json_add(importer, system->base.emitter.update, "{type: 'attract', center: %v, strength: %g, falloff: 2}",
                  mote_vector_unless_zero(importer, center),
                  member_number(importer, behavior, "magnitude", 0) * pow(system->scale, 3));
}

static void add_orbit(quarks_system *system, const mote_node *behavior) {
    mote_importer *importer = system->base.importer;
    mote_affine frame = AFFINE_IDENTITY;
    double axis[3] = {0, 1, 0};
    mote_numbers_of(importer, mote_member(behavior, "axis"), axis, 3);
    if (normalize3(axis) == 0) return;
    mote_affine_direction(&system->motion, axis, frame.axes[1]);
    memcpy(frame.origin, system->motion.origin, sizeof frame.origin);
    double sense = mote_affine_handedness(&frame) * mote_affine_handedness(&system->motion);
    mote_add_orbit(&system->base.emitter,
                   track_scaled(mote_quarks_track(importer, behavior, "orbitSpeed", 0), sense * 180 / PI), &frame, 1);
}

static void add_speed_factor(quarks_system *system, const mote_node *behavior) {
    mote_add_speed_factor(&system->base.emitter, mote_quarks_track(system->base.importer, behavior, "speed", 1));
}

static void add_speed_limit(quarks_system *system, const mote_node *behavior) {
    mote_importer *importer = system->base.importer;
    mote_add_speed_limit(&system->base.emitter,
                         track_scaled(mote_quarks_track(importer, behavior, "speed", 0), system->scale),
                         20 * member_number(importer, behavior, "dampen", 0));
}

/* Each particle is set off its path by a noise of its own age. */
static void add_noise(quarks_system *system, const mote_node *behavior) {
    const double typical = 1.5; /* of simplex noise, in Mote's */
    mote_importer *importer = system->base.importer;
    mote_emitter_draft *emitter = &system->base.emitter;
    double amount = mote_track_at(mote_quarks_track(importer, behavior, "positionAmount", 1), 0.5);
    mote_track power =
        track_scaled(mote_quarks_track(importer, behavior, "power", 0), typical * fmax(amount, 0) * system->scale);
    if (!mote_track_is(mote_quarks_track(importer, behavior, "rotationAmount", 0), 0))
        mote_quarks_lose(system, behavior, "the noise's rotation is left out");
    if (mote_track_is(power, 0)) return;
    mote_json *pace =
        mote_track_operand(emitter, "wobble_rate",
                           track_scaled(mote_quarks_track(importer, behavior, "frequency", 1), typical), OVER_LIFE);
    mote_json_add(importer, emitter->variables, "wobble: [0, 0, 0]");
    mote_add_code(
        importer, emitter->update,
        mote_formula_of(
            importer,
            "let t = age * %v; let now = [noise([t, random(6) * 99, 0]), noise([t, random(7) * 99, 0]), noise([t, random(8) * 99, 0])] * %v; "
            "position += now - wobble; wobble = now;",
            pace, mote_track_operand(emitter, "wobble_size", power, OVER_LIFE)));
}

static void add_turbulence(quarks_system *system, const mote_node *behavior) {
    const double typical = 0.3; /* of simplex noise in four dimensions */
    mote_importer *importer = system->base.importer;
    double size[3] = {1, 1, 1}, strength[3] = {0}, pace[3] = {0};
    mote_numbers_of(importer, mote_member(behavior, "scale"), size, 3);
    mote_numbers_of(importer, mote_member(behavior, "velocityMultiplier"), strength, 3);
    mote_numbers_of(importer, mote_member(behavior, "timeScale"), pace, 3);
    mote_affine_direction(&system->motion, strength, strength);
    EACH_AXIS(i) strength[i] = fabs(strength[i]) * typical;
    double frequency = 1 / fmax(sqrt(dot3(size, size) / 3) * system->scale, 1e-6), evolve = sqrt(dot3(pace, pace) / 3);
    mote_json_add(importer, system->base.emitter.update,
                  "{type: 'turbulence', strength: %v, frequency: %g, octaves: %g, evolve: %g, curl: false}",
                  mote_vector_json(importer, strength), mote_tidy(frequency, frequency),
                  clamp(floor(member_number(importer, behavior, "octaves", 1)), 1, 8), mote_tidy(evolve, evolve));
}

void mote_quarks_add_motion(quarks_system *system) {
    /* Those with no function are read with the births or the looks. */
    static const struct {
        const char *type;
        void (*add)(quarks_system *, const mote_node *);
        bool repeats;
    } known[] = {{"ApplyForce", add_applied_force, true},
                 {"ForceOverLife", add_force_over_life, true},
                 {"GravityForce", add_gravity, true},
                 {"OrbitOverLife", add_orbit, true},
                 {"TurbulenceField", add_turbulence, true},
                 {"SpeedOverLife", add_speed_factor},
                 {"LimitSpeedOverLife", add_speed_limit},
                 {"Noise", add_noise},
                 {"ChangeEmitDirection"},
                 {"EmitSubParticleSystem", NULL, true},
                 {"ColorOverLife"},
                 {"ColorBySpeed"},
                 {"SizeOverLife"},
                 {"SizeBySpeed"},
                 {"RotationOverLife"},
                 {"Rotation3DOverLife"},
                 {"RotationBySpeed"},
                 {"FrameOverLife"},
                 {"WidthOverLength"}};
    mote_importer *importer = system->base.importer;
    int count = 0;
    EACH_MEMBER(behavior, mote_member(system->own, "behaviors")) {
        if (++count > MOST_BEHAVIORS) {
            mote_importer_refuse(importer, place_of_node(importer, behavior),
                                 "a system has more behaviors than the limit of %d", MOST_BEHAVIORS);
            return;
        }
        int row = 0;
        while (row < COUNT_OF(known) && !has_type(behavior, known[row].type)) row++;
        const char *type = member_text(behavior, "type");
        if (row == COUNT_OF(known)) {
            mote_quarks_lose(system, behavior,
                             mote_importer_format(importer, "the behavior \"%s\" is left out", excerpt_of(type).text));
        } else if (!known[row].repeats && behavior != mote_quarks_behavior(system, type)) {
            mote_quarks_lose(system, behavior, mote_importer_format(importer, "only the last %s is kept", type));
        } else if (known[row].add) {
            known[row].add(system, behavior);
        }
    }
}
