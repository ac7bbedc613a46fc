/* A group of particle systems as an effect, and when their particles are born. */
#include "import/engine/schedule.h"
#include "import/unity/unity.h"

enum { STAND_IN_BURST = 20 };

void mote_unity_lose(const unity_system *system, const unity_value *where, const char *what) {
    mote_importer_warn(system->base.importer, unity_place(where), "%s: %s", system->base.node->emitter_name, what);
}

static double pace_of(const unity_parts *parts) {
    double pace = mote_unity_number(unity_either(parts->own, "simulationSpeed", "speed"), "", 1);
    return pace > 1e-3 ? pace : 1; /* a system that is stopped waits for a script */
}

static double duration_of(const unity_parts *parts) {
    return fmax(mote_unity_number(parts->own, "lengthInSec", 5) / pace_of(parts), 0.001);
}

static double life_of(const unity_parts *parts) {
    return mote_track_peak(mote_unity_track(parts->own, "InitialModule.startLifetime", 5)) / pace_of(parts);
}

static double prewarm_of(const mote_scene_node *node) {
    const unity_parts *parts = node->data;
    bool warms = !node->is_fed && unity_flag(parts->own, "looping") && unity_flag(parts->own, "prewarm");
    return warms ? fmin(duration_of(parts), LONGEST_PREWARM) : 0;
}

/* Unity draws a random rate afresh in each frame, which comes to its mean. */
static mote_track rate_of(const unity_value *module, const char *key, double factor) {
    mote_track track = track_scaled(mote_unity_track(module, key, 0), factor);
    return mote_track_is_steady(track) ? track_between(mote_track_at(track, 0), mote_track_at(track, 0)) : track;
}

/* A burst has been saved in three ways: with a curve, with a least and a most, and in numbered keys of the module. */
static void read_bursts(mote_importer *importer, mote_schedule *schedule, const unity_value *module, double pace) {
    const unity_value *burst = unity_first(module, "m_Bursts");
    int count = (int)clamp(mote_unity_number(module, "m_BurstCount", 0), 0, 64);
    for (int i = 0; i < count && burst; i++, burst = burst->next) {
        mote_track amount =
            mote_unity_get(burst, "countCurve")
                ? mote_unity_track(burst, "countCurve", 0)
                : track_between(mote_unity_number(burst, "minCount", 0), mote_unity_number(burst, "maxCount", 0));
        mote_schedule_burst(importer, schedule,
                            (mote_planned_burst){mote_unity_number(burst, "time", 0) / pace,
                                                 mote_unity_number(burst, "repeatInterval", 0) / pace,
                                                 mote_unity_number(burst, "probability", 1),
                                                 mote_unity_number(burst, "cycleCount", 1), amount});
    }
    for (int i = 0; i < count && mote_unity_get(module, "cnt0"); i++) {
        double least = mote_unity_number(module, mote_importer_format(importer, "cnt%d", i), 0);
        double most = mote_unity_number(module, mote_importer_format(importer, "cntmax%d", i), least);
        double time = mote_unity_number(module, mote_importer_format(importer, "time%d", i), 0) / pace;
        mote_schedule_burst(importer, schedule, (mote_planned_burst){time, 0, 1, 1, track_between(least, most)});
    }
}

/* With `anyway`, an emission module that is switched off counts too. */
static mote_schedule schedule_of(mote_importer *importer, const unity_parts *parts, bool anyway) {
    const unity_value *module =
        anyway ? mote_unity_get(parts->own, "EmissionModule") : unity_module(parts, "EmissionModule");
    double pace = pace_of(parts);
    mote_schedule schedule = {track_scaled(mote_unity_track(parts->own, "startDelay", 0), 1 / pace),
                              rate_of(module, "rateOverTime", pace), rate_of(module, "rateOverDistance", 1),
                              duration_of(parts), unity_flag(parts->own, "looping")};
    if (mote_unity_get(module, "rate")) {
        bool by_distance = unity_flag(module, "m_Type");
        *(by_distance ? &schedule.per_distance : &schedule.rate) = rate_of(module, "rate", by_distance ? 1 : pace);
    }
    read_bursts(importer, &schedule, module, pace);
    return schedule;
}

enum { ON_BIRTH, ON_COLLISION, ON_DEATH };

static int occasion_of(const unity_value *how) {
    if (!*how->key) return unity_choice(how, "type", ON_BIRTH);
    return strstr(how->key, "Birth") ? ON_BIRTH : strstr(how->key, "Death") ? ON_DEATH : ON_COLLISION;
}

static void add_inheritance(unity_system *system, const unity_value *how) {
    static const char *const statements[] = {"color *= parent.color; opacity *= parent.opacity;",
                                             "size *= parent.size;", "angle += parent.angle;",
                                             "life *= parent.life - parent.age;"};
    mote_importer *importer = system->base.importer;
    int properties = unity_choice(how, "properties", 0);
    for (int i = 0; i < COUNT_OF(statements); i++) {
        if (properties >> i & 1)
            mote_add_code(importer, system->base.emitter.init, mote_formula_of(importer, "%s", statements[i]));
    }
    if (properties >> COUNT_OF(statements) & 1) mote_unity_lose(system, how, "it does not inherit its duration");
}

static void add_sources(unity_system *system, const mote_schedule *schedule) {
    const mote_scene_node *node = system->base.node;
    for (size_t i = 0; i < node->sources.count; i++) {
        const mote_scene_node *parent = node->sources.items[i].other;
        const unity_value *how = node->sources.items[i].how;
        int occasion = occasion_of(how);
        if (occasion > ON_DEATH) {
            mote_unity_lose(system, how, "a sub-emitter that a trigger or a script fires is never fired");
            continue;
        }
        mote_feeding feeding = occasion == ON_DEATH       ? FED_AT_DEATH
                               : occasion == ON_COLLISION ? FED_AT_COLLISION
                                                          : FED_THROUGH_LIFE;
        mote_add_feeding(&system->base, schedule,
                         (mote_source){parent->emitter_name, feeding, mote_unity_number(how, "emitProbability", 1),
                                       life_of(parent->data)});
    }
    if (!mote_track_is(schedule->delay, 0))
        mote_unity_lose(system, system->parts->own, "the Start Delay of a sub-emitter is left out");
    if (node->sources.count) add_inheritance(system, node->sources.items[0].how);
}

/* INFINITY if that depends on other particles, or on how the instance moves. */
static double most_alive(const unity_system *system, const mote_schedule *schedule) {
    bool is_bounded = !system->base.node->is_fed && mote_track_is(schedule->per_distance, 0);
    return is_bounded ? mote_schedule_peak(schedule, life_of(system->parts)) : INFINITY;
}

static void add_capacity(unity_system *system) {
    const unity_parts *parts = system->parts;
    double most = clamp(floor(mote_unity_number(system->initial, "maxNumParticles", 1000)), 0, MOST_BIRTHS);
    bool recycles = unity_flag(parts->own, "ringBufferMode");
    if (recycles)
        mote_unity_lose(system, parts->own,
                        "particles of a ring buffer die at the end of their life, and do not wait to be replaced");
    if (system->most_alive <= most) return;
    mote_json_add(system->base.importer, system->base.emitter.keys, "capacity: %g, full: %s", most,
                  recycles ? "replace" : NULL);
}

static unity_system begin_system(mote_effect_draft *effect, const mote_scene_node *node) {
    enum { HIERARCHY, OWN_TRANSFORM, SHAPE_ONLY };
    const unity_parts *parts = node->data;
    /* Before there was a custom space, this was a flag for the local one. */
    bool is_local =
        unity_flag(parts->own, "moveWithTransform") != (mote_unity_get(parts->own, "moveWithCustomTransform") != NULL);
    bool follows = node->sources.count && occasion_of(node->sources.items[0].how) == ON_BIRTH;
    unity_system system = {mote_engine_begin(effect, node, duration_of(parts), is_local ? "local" : NULL, follows),
                           parts, mote_unity_get(parts->own, "InitialModule"), pace_of(parts)};
    int scaling = unity_choice(parts->own, "scalingMode", SHAPE_ONLY);
    mote_affine unit = mote_affine_unscaled(system.base.frame);
    if (scaling == OWN_TRANSFORM) {
        system.base.frame = mote_affine_join(unit, affine_scaling(mote_affine_stretch(&node->local, 0),
                                                                  mote_affine_stretch(&node->local, 1),
                                                                  mote_affine_stretch(&node->local, 2)));
    }
    system.motion = scaling == SHAPE_ONLY ? unit : system.base.frame;
    system.scale = mote_tidy(mote_affine_scale(&system.motion), mote_affine_scale(&system.motion));
    if (unity_choice(parts->own, "moveWithTransform", 0) == 2)
        mote_unity_lose(&system, parts->own, "the world's space stands in for a custom one");
    return system;
}

static bool shows(const unity_parts *parts) {
    return unity_render_mode(parts) != UNITY_UNSEEN || unity_module(parts, "TrailModule") ||
           unity_module(parts, "LightsModule");
}

static bool emits(mote_importer *importer, const mote_scene_node *node, bool anyway) {
    mote_schedule schedule = schedule_of(importer, node->data, anyway);
    return !mote_schedule_is_empty(&schedule) && (node->feeds.count || shows(node->data));
}

static void convert_system(mote_effect_draft *effect, const mote_scene_node *node, double prewarm, bool is_scripted) {
    unity_system system = begin_system(effect, node);
    mote_schedule schedule = schedule_of(effect->importer, system.parts, is_scripted);
    if (is_scripted && mote_schedule_is_empty(&schedule)) {
        mote_unity_lose(&system, system.parts->own,
                        "it has no rate or burst, so a script must emit its particles; a burst stands in");
        double count = node->feeds.count ? 1 : STAND_IN_BURST;
        mote_schedule_burst(effect->importer, &schedule, (mote_planned_burst){0, 0, 1, 1, track_between(count, count)});
    }
    system.most_alive = most_alive(&system, &schedule);
    mote_unity_add_births(&system);
    mote_unity_add_motion(&system);
    mote_unity_add_looks(&system);
    mote_unity_warn_of_losses(&system);
    add_capacity(&system);
    if (node->is_fed) {
        add_sources(&system, &schedule);
    } else {
        /* An effect has one prewarm, so a system that wants less of it waits. */
        double own = prewarm_of(node);
        for (int i = 0; i < 2; i++)
            schedule.delay.ends[i].factor = own > 0 ? prewarm - own : prewarm + schedule.delay.ends[i].factor;
        mote_add_schedule(&system.base, &schedule);
    }
    mote_engine_finish(&system.base);
}

/* By sorting layer, and then by order. Within one order, a larger fudge counts as further away. */
static double rank_of(mote_importer *importer, const mote_scene_node *node) {
    (void)importer;
    const unity_value *renderer = ((const unity_parts *)node->data)->renderer;
    double order =
        mote_unity_number(renderer, "m_SortingLayer", 0) * 65536 + mote_unity_number(renderer, "m_SortingOrder", 0);
    return order * 1e5 - mote_unity_number(renderer, "m_SortingFudge", 0);
}

/* If no renderer is enabled, a script draws the particles, as is usual in a user interface. */
static void enable_some_renderer(mote_scene_nodes systems) {
    for (size_t i = 0; i < systems.count; i++) {
        if (((const unity_parts *)systems.items[i]->data)->is_drawn) return;
    }
    for (size_t i = 0; i < systems.count; i++) ((unity_parts *)systems.items[i]->data)->is_drawn = true;
}

static bool convert(mote_importer *importer, const void *start) {
    mote_effect_draft effect = mote_effect_begin(importer);
    mote_scene_nodes systems = mote_scene_gather(&effect, (mote_scene_node *)start);
    mote_sort_systems(systems, rank_of, importer);
    enable_some_renderer(systems);
    double prewarm = 0;
    bool is_scripted = true;
    for (size_t i = 0; i < systems.count; i++) {
        prewarm = fmax(prewarm, prewarm_of(systems.items[i]));
        is_scripted &= systems.items[i]->is_fed || !emits(importer, systems.items[i], false);
    }
    if (prewarm > 0) mote_json_add(importer, effect.keys, "prewarm: %g", prewarm);
    for (size_t i = 0; i < systems.count && !has_failed(importer); i++) {
        const mote_scene_node *node = systems.items[i];
        /* A system that neither emits nor shows is there to start its children. */
        if (is_scripted || node->feeds.count || emits(importer, node, false)) {
            convert_system(&effect, node, prewarm,
                           is_scripted && !node->is_fed && (node->feeds.count || shows(node->data)));
        } else if (shows(node->data) && !node->first) {
            mote_importer_warn(importer, node->place, "%s emits nothing by itself, and is left out",
                               node->emitter_name);
        }
    }
    mote_json_add(importer, effect.preview, "background: %s", ENGINE_BACKGROUND);
    return mote_effect_finish(&effect, "Unity");
}

const mote_format_reader mote_unity_reader = {mote_unity_find, convert, .needs_text = true};
