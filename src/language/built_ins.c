#include "language/built_ins.h"

#include "base/wide_math.h"
#include "language/particle.h"
#include "language/slots.h"
#include "language/spaces.h"

/* clang-format off */
static const char *const built_in_names[NAMES] = {
    "pi", "time", "cycle_time", "dt", "index", "count", "contact", "speed", "age", "progress", "id",
    "true", "false", "endless", "spin_acceleration", "memory", "previous", "unit", "instance_velocity",
    "camera_position", "camera_right", "camera_up", "camera_forward", "camera_half_height", "camera_aspect",
    "camera_parallel",
};
/* clang-format on */

built_in mote_find_built_in(identifier name) {
    for (int i = 0; i < (name.formula ? PUBLIC_NAMES : NAMES); i++) {
        if (identifier_is(name, built_in_names[i])) return (built_in)i;
    }
    return NAME_UNKNOWN;
}

const attribute *mote_find_attribute(identifier name) {
    for (int i = 0; i < ATTRIBUTES; i++) {
        if (identifier_is(name, mote_attributes[i].name)) return &mote_attributes[i];
    }
    return NULL;
}

static term time_at(const site *at, input_source source, int index) {
    at->s->moment_reads++;
    return number_term(APPLY(at->s->g, OP_SUB, mote_input(at->s, source, index), at->now.ago));
}

static term scene_vector(const site *at, input_source source, int index) {
    return mote_convert_vector(at, mote_input_vector(at->s, source, index), SPACE_SCENE, at->s->space);
}

term mote_built_in_value(const site *at, identifier name, built_in which) {
    stage *s = at->s;
    switch (which) {
    case NAME_PI: return constant_term(s->g, PI);
    case NAME_TIME:
        return s->kind == STAGE_SETTING ? time_at(at, FROM_EMITTER, EMITTER_TIME)
                                        : time_at(at, FROM_INSTANCE, INSTANCE_CLOCK);
    case NAME_CYCLE_TIME: return time_at(at, FROM_EMITTER, EMITTER_CYCLE_TIME);
    case NAME_DT: return number_term(s->dt);
    case NAME_INDEX: return mote_read_slots(s, SLOT_INDEX, 1);
    case NAME_COUNT: return mote_read_slots(s, SLOT_COUNT, 1);
    case NAME_CONTACT: return mote_read_slots(s, SLOT_CONTACT, 1);
    case NAME_SPEED: return mote_length(s->g, mote_read_slots(s, SLOT_VELOCITY, 3));
    case NAME_AGE: return number_term(mote_age_at(at));
    case NAME_PROGRESS:
        if (!s->layout->first_use_of_progress)
            s->layout->first_use_of_progress = name.formula ? name.formula : at->object;
        return number_term(mote_progress_at(at));
    case NAME_ID: return number_term(APPLY(s->g, OP_FROM_INTEGER, mote_particle_id(s)));
    case NAME_TRUE: return number_term(ONE);
    case NAME_ENDLESS: return constant_term(s->g, INFINITY);
    case NAME_SPIN_ACCELERATION: return mote_read_slots(s, SLOT_SPIN_ACCELERATION, 1);
    case NAME_MEMORY: return mote_read_slots(s, at->memory_slot, 1);
    case NAME_PREVIOUS: return mote_convert_point(at, s->previous, s->home, s->space);
    case NAME_UNIT:
        return number_term(APPLY(s->g, OP_MUL, mote_birth_scale(s), mote_space_ratio(at, s->home, s->space)));
    case NAME_INSTANCE_VELOCITY: return scene_vector(at, FROM_INSTANCE, INSTANCE_VELOCITY);
    case NAME_CAMERA_POSITION:
        return mote_convert_point(at, mote_input_vector(s, FROM_WORLD, WORLD_CAMERA_POSITION), SPACE_SCENE, s->space);
    case NAME_CAMERA_RIGHT: return scene_vector(at, FROM_WORLD, WORLD_CAMERA_RIGHT);
    case NAME_CAMERA_UP: return scene_vector(at, FROM_WORLD, WORLD_CAMERA_UP);
    case NAME_CAMERA_FORWARD: return scene_vector(at, FROM_WORLD, WORLD_CAMERA_FORWARD);
    case NAME_CAMERA_HALF_HEIGHT: return number_term(mote_input(s, FROM_WORLD, WORLD_CAMERA_HALF_HEIGHT));
    case NAME_CAMERA_ASPECT: return number_term(mote_input(s, FROM_WORLD, WORLD_CAMERA_ASPECT));
    case NAME_CAMERA_PARALLEL: return number_term(mote_input(s, FROM_WORLD, WORLD_CAMERA_PARALLEL));
    case NAME_FALSE:
    default: return number_term(ZERO);
    }
}

term mote_refuse_unknown_name(const site *at, identifier name, const emitter_outline *of) {
    const mote_effect *effect = at->s->c->effect;
    mote_spelling spelling = {name.text, name.length};
    for (int i = 0; name.scope == SCOPE_PLAIN && i < effect->info.parameter_count; i++) {
        mote_spelling_offer(&spelling, effect->parameters[i].name);
    }
    for (int i = 0; of && i < of->variable_count; i++) mote_spelling_offer(&spelling, of->variables[i].name);
    for (int i = 0; i < ATTRIBUTES; i++) mote_spelling_offer(&spelling, mote_attributes[i].name);
    for (int i = name.scope == SCOPE_PLAIN ? 0 : NAME_SPEED; i < PUBLIC_NAMES; i++) {
        mote_spelling_offer(&spelling, built_in_names[i]);
    }
    bool has_guess = spelling.nearest[0] || name.scope != SCOPE_PLAIN;
    refuse_name(at, name, "unknown name \"%.*s\"; %s", SPELLING(name),
                has_guess ? mote_spelling_advice(&spelling) : "declare it under \"parameters\" or \"variables\"");
    return number_term(ZERO);
}
