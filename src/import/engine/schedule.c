#include "import/engine/schedule.h"

enum { MOST_BURSTS = 12, MOST_PULSES = 256, PATH_CORNERS = 12, PATH_SECONDS = 3, FRAMES = 60 };

void mote_schedule_burst(mote_importer *importer, mote_schedule *schedule, mote_planned_burst burst) {
    if (burst.time > schedule->duration || burst.chance <= 0 || mote_track_is(burst.count, 0)) return;
    burst.time = clamp(burst.time, 0, schedule->duration * 0.999);
    burst.interval = fmax(burst.interval, 0.001);
    double most = clamp(ceil((schedule->duration - burst.time) / burst.interval - 1e-4), 1, MOST_BIRTHS);
    burst.repeat = burst.repeat < 1 ? most : fmin(floor(burst.repeat), most);

    /* A count is whole, and is taken at the burst's moment. */
    for (int i = 0; i < 2; i++) {
        double share = mote_hermite_at(burst.count.ends[i].curve, burst.time / schedule->duration);
        burst.count.ends[i].factor = clamp(round(burst.count.ends[i].factor * share), 0, MOST_BIRTHS);
        burst.count.ends[i].curve = (mote_hermite){0};
    }
    if (schedule->bursts.count < MOST_BURSTS) {
        (void)scratch_push(importer, &schedule->bursts, burst);
    } else {
        mote_importer_warn(importer, NOWHERE, "only the first %d bursts of a system are kept", MOST_BURSTS);
    }
}

bool mote_schedule_is_empty(const mote_schedule *schedule) {
    return !schedule->bursts.count && mote_track_is(schedule->rate, 0) && mote_track_is(schedule->per_distance, 0);
}

static double burst_total(const mote_schedule *schedule) {
    double total = 0;
    for (size_t i = 0; i < schedule->bursts.count; i++)
        total += mote_track_peak(schedule->bursts.items[i].count) * schedule->bursts.items[i].repeat;
    return total;
}

double mote_schedule_peak(const mote_schedule *schedule, double life) {
    double cycles = schedule->loops ? ceil(life / schedule->duration) + 1 : 1;
    return ceil(mote_track_peak(schedule->rate) * life) + burst_total(schedule) * cycles;
}

/* The value, or else 0. */
static mote_json *by_chance(mote_importer *importer, mote_json *value, double chance) {
    if (chance >= 1) return value;
    return mote_json_of(importer, "{over: 'random(0)', ease: 'step', keys: [[0, %v], [%g, 0]]}", value,
                        fmax(chance, 0));
}

static mote_json *count_of(mote_importer *importer, mote_planned_burst burst, double chance) {
    return by_chance(importer, mote_track_json(importer, burst.count, OVER_LIFE), burst.chance * chance);
}

static mote_json *rate_of(engine_system *system, mote_track track) {
    track = mote_track_clamped(system->importer, track, 0, MOST_BIRTHS);
    return mote_track_is(track, 0) ? NULL : start_value(system, track);
}

/* A circle, at a pace that makes some tens of births a second. */
static void add_path(mote_effect_draft *effect, double per_distance, double widest) {
    mote_importer *importer = effect->importer;
    if (effect->has_path) return;
    effect->has_path = true;
    double radius = clamp(20 / per_distance, 1e-3, widest);
    mote_json *path = mote_json_of(importer, "[]");
    for (int i = 0; i <= PATH_CORNERS; i++) {
        double angle = 2 * PI * i / PATH_CORNERS;
        mote_json_add(importer, path, "[%g, [%g, %g, 0]]", (double)PATH_SECONDS * i / PATH_CORNERS,
                      mote_tidy(radius * sin(angle), 10 * radius), mote_tidy(radius * (1 - cos(angle)), 10 * radius));
    }
    mote_json_add(importer, effect->preview, "duration: %d, path: %v", PATH_SECONDS, path);
}

void mote_add_schedule(engine_system *system, const mote_schedule *schedule) {
    mote_importer *importer = system->importer;
    mote_json *bursts = mote_json_of(importer, "[]");
    for (size_t i = 0; i < schedule->bursts.count; i++) {
        mote_planned_burst burst = schedule->bursts.items[i];
        mote_json_add(importer, bursts, "{time: %v, count: %v, ...%v}",
                      burst.time > 0 ? mote_json_of(importer, "%g", burst.time) : NULL, count_of(importer, burst, 1),
                      burst.repeat > 1
                          ? mote_json_of(importer, "{repeat: %g, interval: %g}", burst.repeat, burst.interval)
                          : NULL);
    }
    mote_track delay = mote_track_clamped(importer, schedule->delay, 0, LARGEST_NUMBER);
    mote_json_add(importer, system->emitter.emit, "delay: %v, rate: %v, per_distance: %v, bursts: %v",
                  mote_track_is_steady(delay) ? mote_track_unless(importer, delay, OVER_LIFE, 0) : NULL,
                  rate_of(system, schedule->rate), rate_of(system, schedule->per_distance), bursts);
    if (!schedule->loops || schedule->bursts.count || system->uses_cycle)
        mote_json_add(importer, system->emitter.emit, "duration: %g, loop: %b", schedule->duration, schedule->loops);
    /* A few births by distance beside many by time are not worth moving for. */
    double per_distance = mote_track_peak(schedule->per_distance);
    if (per_distance > 1e-6 && 8 * per_distance >= mote_track_peak(schedule->rate))
        add_path(system->effect, per_distance, mote_track_is(schedule->rate, 0) ? 20 : 1);
}

/* A track over the parent's age, which ends or repeats with the cycle. */
static mote_json *rate_over_age(engine_system *system, const mote_schedule *schedule, mote_track track, double life) {
    mote_importer *importer = system->importer;
    mote_over over = {"age", 0, schedule->duration};
    if (schedule->loops) over.formula = mote_importer_format(importer, "age %% %s", mote_number_text(over.length).text);
    track.ends[1].factor = (track.ends[0].factor + track.ends[1].factor) / 2;
    track.ends[0] = track.ends[1];
    mote_json *rate = mote_track_operand(&system->emitter, "rate", track, over);
    if (schedule->loops || life <= schedule->duration)
        return mote_track_is_steady(track)
                   ? mote_json_of(importer, "%g", clamp(mote_track_at(track, 0), 0, MOST_BIRTHS))
                   : rate;
    return mote_formula_of(importer, "age < %g ? %v : 0", schedule->duration, rate);
}

/* An event cannot wait, so a late or repeated burst is a rate that lasts for one frame. */
static mote_json *pulse_of(mote_importer *importer, const mote_schedule *schedule, mote_planned_burst burst) {
    double width = fmin(1.0 / 50, burst.interval),
           rate = fmin(mote_track_at(burst.count, 0) * burst.chance / width, MOST_BIRTHS);
    mote_json *age = schedule->loops ? mote_formula_of(importer, "age %s %g", "%", schedule->duration)
                                     : mote_formula_of(importer, "age");
    mote_json *keys = mote_json_of(importer, "[]");
    if (burst.time > 0) mote_json_add(importer, keys, "[0, 0]");
    if (burst.repeat > MOST_PULSES)
        mote_importer_warn(importer, NOWHERE, "a sub-emitter's burst repeats at most %d times", MOST_PULSES);
    for (int i = 0; i < (int)fmin(burst.repeat, MOST_PULSES); i++) {
        double time = burst.time + i * burst.interval;
        mote_json_add(importer, keys, "[%g, %g], [%g, 0]", time, rate, time + width * 0.9999);
    }
    return mote_json_of(importer, "{over: %v, ease: 'step', keys: %v}", age, keys);
}

static void add_event(engine_system *system, const char *on, const char *parent, const mote_json *amount) {
    mote_json_add(system->importer, system->events, "{on: %s, of: %s, %s: %v}", on, parent,
                  strcmp(on, "alive") == 0 ? "rate" : "count", amount);
}

static void feed_through_life(engine_system *system, const mote_schedule *schedule, const char *parent, double chance,
                              double life) {
    mote_importer *importer = system->importer;
    if (!mote_track_is(schedule->rate, 0))
        add_event(system, "alive", parent,
                  by_chance(importer, rate_over_age(system, schedule, schedule->rate, life), chance));
    if (!mote_track_is(schedule->per_distance, 0)) {
        mote_json *rate =
            mote_formula_of(importer, "speed * %v", rate_over_age(system, schedule, schedule->per_distance, life));
        add_event(system, "alive", parent, by_chance(importer, rate, chance));
    }
    for (size_t i = 0; i < schedule->bursts.count; i++) {
        mote_planned_burst burst = schedule->bursts.items[i];
        if (burst.time == 0 && burst.repeat == 1 && (!schedule->loops || life <= schedule->duration)) {
            add_event(system, "birth", parent, count_of(importer, burst, chance));
        } else {
            add_event(system, "alive", parent, by_chance(importer, pulse_of(importer, schedule, burst), chance));
        }
    }
}

static bool is_instant(const mote_schedule *schedule) {
    for (size_t i = 0; i < schedule->bursts.count; i++) {
        if (schedule->bursts.items[i].time > 0 || schedule->bursts.items[i].repeat > 1) return false;
    }
    return mote_track_is(schedule->rate, 0);
}

/* An unseen particle stays where the parent died, for as long as the schedule runs. */
static void feed_after_death(engine_system *system, const mote_schedule *schedule, const char *parent, double chance) {
    mote_importer *importer = system->importer;
    const char *name =
        mote_emitter_name(system->effect, mote_importer_format(importer, "%s source", system->node->emitter_name));
    mote_emitter_draft source = mote_emitter_begin(importer, name);
    mote_json_add(importer, source.emit, "events: [{on: 'death', of: %s, count: %v}]", parent,
                  chance < 1 ? by_chance(importer, mote_json_of(importer, "1"), chance) : NULL);
    mote_add_init(&source, "life", mote_json_of(importer, "%g", schedule->duration));
    mote_json_add(importer, source.draws, "{type: 'none'}");
    mote_emitter_finish(system->effect, &source);
    feed_through_life(system, schedule, name, 1, schedule->duration);
}

void mote_add_feeding(engine_system *system, const mote_schedule *schedule, mote_source source) {
    mote_importer *importer = system->importer;
    if (source.feeding == FED_THROUGH_LIFE) {
        feed_through_life(system, schedule, source.name, source.chance, source.life);
    } else if (source.feeding == FED_EACH_FRAME) {
        double runs = FRAMES * clamp(source.chance, 0, 1), rate = mote_track_at(schedule->rate, 0.5);
        add_event(system, "alive", source.name,
                  rate > 0 ? mote_formula_of(importer, "%g + %g * min(age, %g)", runs * (burst_total(schedule) + 1),
                                             runs * rate, schedule->duration)
                           : mote_json_of(importer, "%g", fmin(runs * burst_total(schedule), MOST_BIRTHS)));
    } else if (source.feeding == FED_AFTER_DEATH && !is_instant(schedule)) {
        feed_after_death(system, schedule, source.name, source.chance);
    } else {
        for (size_t i = 0; i < schedule->bursts.count; i++) {
            add_event(system, source.feeding == FED_AT_COLLISION ? "collision" : "death", source.name,
                      count_of(importer, schedule->bursts.items[i], source.chance));
        }
    }
}
