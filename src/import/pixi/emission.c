/* pixi emits a wave of particles at once, and then another after each `frequency`, which is a time. */
#include "import/pixi/pixi.h"
#include "import/ranges.h"

/* Single particles that come closer together than this are a rate. */
static const double brief = 0.02;

const char *mote_pixi_add_emission(mote_emitter_draft *emitter, const mote_pixi_emitter *source) {
    mote_importer *importer = emitter->importer;
    const mote_node *root = source->root;
    double interval = member_number(importer, root, "frequency", 1),
           chance = member_number(importer, root, "spawnChance", 1);
    double wave = ceil(clamp(member_number(importer, root, "particlesPerWave", 1), 1, MOST_BIRTHS)), life[2];
    double capacity = member_number(importer, root, "maxParticles", 0),
           lifetime = member_number(importer, root, "emitterLifetime", 0);
    if (interval <= 0) interval = 1;
    if (chance <= 0 || chance > 1) chance = 1;
    mote_json_add(importer, emitter->keys, "capacity: %g", capacity > 0 ? ceil(fmin(capacity, MOST_BIRTHS)) : 1000);
    read_pair(importer, mote_member(root, "lifetime"), "min", "max", life);
    mote_add_init(emitter, "life", mote_json_interval(importer, fmax(life[0], 0), fmax(life[1], 0)));

    /* The wave that uses up the emitter's lifetime is not emitted. */
    double waves = clamp(ceil(lifetime / interval - 1e-9) - 1, 0, MOST_BIRTHS);
    if (lifetime > 0 && waves == 0) {
        mote_importer_warn(
            importer, place_of_node(importer, mote_member(root, "emitterLifetime")),
            "emitterLifetime is no longer than frequency, so pixi would emit nothing; one wave stands in");
        waves = 1;
    }
    if (interval < (wave > 1 ? 0.001 : brief) && (lifetime <= 0 || waves > 1)) {
        mote_json_add(importer, emitter->emit, "rate: %g, duration: %v", fmin(wave * chance / interval, MOST_BIRTHS),
                      lifetime > 0 ? mote_json_of(importer, "%g", waves * interval) : NULL);
        return mote_importer_format(importer, "id %% %s", mote_number_text(wave).text);
    }
    if (lifetime <= 0) {
        mote_json_add(importer, emitter->emit, "bursts: [{count: %g}], duration: %g, loop: true", wave, interval);
    } else if (waves > 1) {
        mote_json_add(importer, emitter->emit, "bursts: [{count: %g, repeat: %g, interval: %g}]", wave, waves,
                      interval);
    } else {
        mote_json_add(importer, emitter->emit, "bursts: [{count: %g}]", wave);
    }
    if (chance < 1)
        mote_add_code(importer, emitter->init, mote_formula_of(importer, "life *= random(1) < %g;", chance));
    return "index";
}
