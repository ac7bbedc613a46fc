/* A group of particle systems as an effect, and when their particles are born. */
#include "import/engine/schedule.h"
#include "import/quarks/quarks.h"

enum { ON_DEATH = 0, ON_BIRTH, ON_EACH_FRAME };

void mote_quarks_lose(const quarks_system *system, const mote_node *where, const char *what) {
    mote_importer *importer = system->base.importer;
    mote_importer_warn(importer, place_of_node(importer, where), "%s: %s", system->base.node->emitter_name, what);
}

const mote_node *mote_quarks_behavior(const quarks_system *system, const char *type) {
    const mote_node *last = NULL;
    EACH_MEMBER(behavior, mote_member(system->own, "behaviors")) {
        if (has_type(behavior, type)) last = behavior;
    }
    return last;
}

static const mote_node *own_of(const mote_scene_node *node) {
    return ((const quarks_parts *)node->data)->own;
}

static double duration_of(mote_importer *importer, const mote_scene_node *node) {
    return fmax(member_number(importer, own_of(node), "duration", 1), 0.001);
}

static bool loops(mote_importer *importer, const mote_scene_node *node) {
    return !node->is_fed && member_number(importer, own_of(node), "looping", 1) != 0;
}

static double prewarm_of(mote_importer *importer, const mote_scene_node *node) {
    bool warms = loops(importer, node) && member_number(importer, own_of(node), "prewarm", 0) != 0;
    return warms ? fmin(duration_of(importer, node), LONGEST_PREWARM) : 0;
}

/* A burst's `cycle` and `interval` are saved, but three.quarks fires it only once. */
static mote_schedule schedule_of(mote_importer *importer, const mote_scene_node *node, double prewarm) {
    const mote_node *own = own_of(node), *cue = ((const quarks_parts *)node->data)->cue;
    double delay = prewarm - prewarm_of(importer, node) + member_number(importer, cue, "startTime", 0);
    mote_schedule schedule = {track_between(delay, delay), mote_quarks_track(importer, own, "emissionOverTime", 10),
                              mote_quarks_track(importer, own, "emissionOverDistance", 0), duration_of(importer, node),
                              loops(importer, node)};
    double played = member_number(importer, cue, "duration", 0);
    if (played > 0) {
        schedule.duration = fmax(schedule.loops ? played : fmin(played, schedule.duration), 0.001);
        schedule.loops = false;
    }
    EACH_MEMBER(burst, mote_member(own, "emissionBursts")) {
        mote_schedule_burst(importer, &schedule,
                            (mote_planned_burst){member_number(importer, burst, "time", 0), 0,
                                                 member_number(importer, burst, "probability", 1), 1,
                                                 mote_quarks_track(importer, burst, "count", 0)});
    }
    return schedule;
}

static int occasion_of(mote_importer *importer, const mote_node *behavior) {
    return (int)member_number(importer, behavior, "mode", ON_EACH_FRAME);
}

static void add_sources(quarks_system *system, const mote_schedule *schedule) {
    mote_importer *importer = system->base.importer;
    const mote_scene_node *node = system->base.node;
    for (size_t i = 0; i < node->sources.count; i++) {
        const mote_scene_node *parent = node->sources.items[i].other;
        const mote_node *behavior = node->sources.items[i].how;
        int occasion = occasion_of(importer, behavior);
        mote_add_feeding(&system->base, schedule,
                         (mote_source){parent->emitter_name,
                                       occasion == ON_DEATH   ? FED_AFTER_DEATH
                                       : occasion == ON_BIRTH ? FED_THROUGH_LIFE
                                                              : FED_EACH_FRAME,
                                       member_number(importer, behavior, "emitProbability", 1),
                                       mote_track_peak(mote_quarks_track(importer, own_of(parent), "startLife", 5))});
    }
}

static bool is_local(mote_importer *importer, const mote_scene_node *node) {
    return member_number(importer, own_of(node), "worldSpace", 0) == 0;
}

/* A system that is fed takes its place from the parent particle, and never from its own transform. */
static quarks_system begin_system(mote_effect_draft *effect, const mote_scene_node *node) {
    mote_importer *importer = effect->importer;
    const mote_feed *source = node->sources.count ? node->sources.items : NULL;
    bool follows = source && occasion_of(importer, source->how) == ON_BIRTH;
    const char *space = !is_local(importer, node) ? NULL : follows && node->sources.count == 1 ? "parent" : "local";
    quarks_system system = {mote_engine_begin(effect, node, duration_of(importer, node), space, follows), own_of(node)};
    if (source) {
        bool is_turned =
            is_local(importer, source->other) && member_number(importer, source->how, "useVelocityAsBasis", 0) == 0;
        system.base.frame = is_turned ? source->other->world : AFFINE_IDENTITY;
        EACH_AXIS(i) system.base.frame.origin[i] = 0;
    }
    system.motion = space ? system.base.frame : AFFINE_IDENTITY;
    system.scale = mote_tidy(mote_affine_scale(&system.motion), mote_affine_scale(&system.motion));
    system.mode = (int)member_number(importer, system.own, "renderMode", QUARKS_BILLBOARD);
    return system;
}

static double rank_of(mote_importer *importer, const mote_scene_node *node) {
    return member_number(importer, own_of(node), "renderOrder", 0);
}

static bool convert(mote_importer *importer, const void *start) {
    mote_effect_draft effect = mote_effect_begin(importer);
    mote_scene_nodes systems = mote_scene_gather(&effect, (mote_scene_node *)start);
    mote_sort_systems(systems, rank_of, importer);

    /* An effect has one prewarm, so a system that wants less of it waits. */
    double prewarm = 0;
    for (size_t i = 0; i < systems.count; i++) prewarm = fmax(prewarm, prewarm_of(importer, systems.items[i]));
    if (prewarm > 0) mote_json_add(importer, effect.keys, "prewarm: %g", prewarm);

    for (size_t i = 0; i < systems.count && !has_failed(importer); i++) {
        quarks_system system = begin_system(&effect, systems.items[i]);
        mote_schedule schedule = schedule_of(importer, system.base.node, prewarm);
        mote_quarks_add_births(&system);
        mote_quarks_add_motion(&system);
        mote_quarks_add_looks(&system);
        if (system.base.node->is_fed) {
            add_sources(&system, &schedule);
        } else if (systems.count > 1 && member_number(importer, system.own, "onlyUsedByOther", 0) != 0) {
            mote_quarks_lose(&system, system.own, "it is only for another system to use, and none does");
        } else {
            mote_add_schedule(&system.base, &schedule);
        }
        mote_engine_finish(&system.base);
    }
    mote_json_add(importer, effect.preview, "background: %s", ENGINE_BACKGROUND);
    return mote_effect_finish(&effect, "three.quarks");
}

const mote_format_reader mote_quarks_reader = {mote_quarks_find, convert, .needs_text = true};
