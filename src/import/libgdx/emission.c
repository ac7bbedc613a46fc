/* When a libGDX emitter gives birth. Each of its cycles begins with its delay, where an effect's has one only once. */
#include "import/libgdx/libgdx.h"
#include "import/ranges.h"

/* What happens "at every frame" happens this often. */
static const double frame_time = 1.0 / 60;

static double seconds_of(const mote_gdx_value *time) {
    return fmax(time->low[0] + time->low[1], 0) / 2000;
}

static mote_json *time_json(mote_importer *importer, const mote_gdx_value *time, double least) {
    return mote_json_interval(importer, fmax(time->low[0] / 1000, least), fmax(time->low[1] / 1000, least));
}

static bool follows_cycle(const mote_gdx_emitter *source) {
    bool has_size = source->shape != GDX_POINT;
    return mote_gdx_changes(&source->emission) || mote_gdx_changes(&source->life) ||
           mote_gdx_changes(&source->life_offset) ||
           (has_size && (mote_gdx_changes(&source->spawn[0]) || mote_gdx_changes(&source->spawn[1])));
}

/* With `pauses`, it is 0 until the curve starts. */
static mote_track rate_of(mote_importer *importer, const mote_gdx_emitter *source, bool pauses) {
    const mote_gdx_value *emission = &source->emission;
    mote_track rate = track_between(1, 1);
    for (int end = 0; end < 2; end++) {
        mote_gdx_value drawn = *emission;
        drawn.low[0] = drawn.low[1] = trunc(emission->low[end]);
        drawn.high[0] = drawn.high[1] = trunc(emission->high[end]);
        if (source->least >= source->most)
            drawn =
                (mote_gdx_value){.low = {source->most / frame_time, source->most / frame_time}, .is_relative = true};
        mote_hermite *curve = &rate.ends[end].curve;
        if (pauses) mote_hermite_line_to(importer, curve, 0, 0);
        for (size_t i = 0; i < emission->curve.count; i++) {
            double time = emission->curve.items[i].time, births = clamp(mote_gdx_mean(&drawn, time), 0, MOST_BIRTHS);
            if (pauses && !i && time > 0) mote_hermite_line_to(importer, curve, 0, births);
            mote_hermite_line_to(importer, curve, time, births);
        }
    }
    return rate;
}

/* libGDX starts with one particle, and keeps `least` alive while it emits. If that fills the pool, the rate does it. */
static mote_json *bursts_of(mote_importer *importer, const mote_gdx_emitter *source, mote_over cycle, bool loops) {
    double life = fmax(mote_gdx_mean(&source->life, 0.5) / 1000, frame_time), least = fmin(source->least, source->most);
    double missing = least < source->most ? round(least - fmax(mote_gdx_mean(&source->emission, 0.5), 0) * life) : 0;
    double refills = source->is_continuous && !loops ? MOST_BIRTHS : floor(fmin(cycle.length / life, MOST_BIRTHS));
    double first = loops ? ceil(fmax(missing, 0) * fmin((cycle.start + cycle.length) / life, 1)) : fmax(least, 1);
    mote_json *bursts = mote_json_of(importer, "[]");
    mote_json *start = cycle.start > 0 ? mote_json_of(importer, "%g", cycle.start) : NULL;
    if (first > 0) mote_json_add(importer, bursts, "{time: %v, count: %g}", start, first);
    if (missing > 0 && (refills > 0 || loops)) {
        mote_importer_warn(importer, source->emission.place,
                           "Count's min is kept up by a burst once in each mean life, and not as each particle dies");
    }
    if (missing > 0 && refills > 0)
        mote_json_add(importer, bursts, "{time: %g, count: %g, repeat: %g, interval: %g}", cycle.start + life, missing,
                      refills, life);
    return bursts;
}

static void warn_of_mean(mote_importer *importer, const mote_gdx_value *time) {
    if (time->low[0] == time->low[1]) return;
    mote_importer_warn(importer, time->place, "%s is drawn once a cycle in libGDX; its mean stands in", time->section);
}

mote_over mote_gdx_add_emission(mote_emitter_draft *emitter, const mote_gdx_emitter *source) {
    mote_importer *importer = emitter->importer;
    double delay = seconds_of(&source->delay);
    bool pauses = source->is_continuous && delay > 0,
         loops = pauses || (source->is_continuous && follows_cycle(source));
    mote_over cycle = {"cycle_time", pauses ? delay : 0, fmax(seconds_of(&source->duration), 0.001), true};
    mote_json_add(importer, emitter->keys, "space: %s, capacity: %g", source->is_attached ? "local" : NULL,
                  source->most);
    mote_json_add(importer, emitter->emit, "rate: %v, bursts: %v",
                  mote_track_unless(importer, rate_of(importer, source, pauses), cycle, 0),
                  bursts_of(importer, source, cycle, loops));
    if (pauses) warn_of_mean(importer, &source->delay);
    if (source->is_continuous && mote_gdx_varies(&source->emission))
        mote_importer_warn(importer, source->emission.place,
                           "Emission is drawn once for an instance here, and once a cycle in libGDX");
    if (delay > 0 && !pauses)
        mote_json_add(importer, emitter->emit, "delay: %v", time_json(importer, &source->delay, 0));
    if (loops || (!source->is_continuous && follows_cycle(source))) {
        warn_of_mean(importer, &source->duration);
        mote_json_add(importer, emitter->emit, "duration: %g, loop: %b", cycle.start + cycle.length, loops);
    } else if (!source->is_continuous) {
        mote_json_add(importer, emitter->emit, "duration: %v", time_json(importer, &source->duration, 0.001));
    }
    return cycle;
}
