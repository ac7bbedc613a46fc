#include "bake/tear.h"

#include "messages.h"

#include <math.h>
#include <stdlib.h>

enum { CROWD = 256, BUDGET_PER_EMITTER = 256 * CROWD /* room for two crowds with their trails, and no avalanche */ };
enum { POSITION, VELOCITY, SIZE, COLOR, OPACITY, TRAITS };

#define STEP (1.0 / 30)

/* Two crowds look alike while a trait's mean and spread differ by less than these shares of them. Motion has more
 * leeway than looks, since crowds that still overlap read as one. */
static const struct {
    double of_spread, of_mean;
} leeway[TRAITS] = {
    [POSITION] = {2, 0.5}, [VELOCITY] = {2, 0.5}, [SIZE] = {0.5, 0.15}, [COLOR] = {0.5, 0.15}, [OPACITY] = {0.5, 0.15},
};

typedef struct {
    float values[TRAITS][3][CROWD];
    mote_particles particles;
} crowd;

typedef struct {
    double mean[3], spread;
} summary;

/* For one trait of one emitter. */
typedef struct {
    double gap_at_birth;   /* which comes from `init`, and is repeated on purpose */
    double gap, tolerated; /* sums over the steps, weighted by opacity */
} tally;

/* Two instances in one world, which makes no births of its own. The clock of the second is a period ahead. */
typedef struct {
    mote_world *world;
    mote_instance instances[2];
    crowd crowds[2];
} trial;

typedef mote_status particle_reader(mote_world *world, mote_instance instance, const char *emitter,
                                    mote_particles *particles);

static bool read_crowds(trial *self, const char *emitter, particle_reader *read) {
    for (int i = 0; i < 2; i++) {
        float(*values)[3][CROWD] = self->crowds[i].values;
        mote_particles *particles = &self->crowds[i].particles;
        *particles = (mote_particles){.count = CROWD, .opacity = values[OPACITY][0]};
        for (int axis = 0; axis < 3; axis++) {
            particles->position[axis] = values[POSITION][axis];
            particles->velocity[axis] = values[VELOCITY][axis];
            particles->size[axis] = values[SIZE][axis];
            particles->color[axis] = values[COLOR][axis];
        }
        if (read(self->world, self->instances[i], emitter, particles) != MOTE_OK) return false;
    }
    return true;
}

static summary summarize(const crowd *of, int trait) {
    summary result = {0};
    int count = of->particles.count;
    for (int axis = 0; axis < 3; axis++) {
        const float *values = of->values[trait][axis];
        for (int i = 0; i < count; i++) result.mean[axis] += (double)values[i] / count;
        for (int i = 0; i < count; i++) result.spread += pow(values[i] - result.mean[axis], 2) / count;
    }
    result.spread = sqrt(result.spread);
    return result;
}

static double length(const double vector[3]) {
    return hypot(hypot(vector[0], vector[1]), vector[2]);
}

static double gap_between(const crowd crowds[2], int trait) {
    summary a = summarize(&crowds[0], trait), b = summarize(&crowds[1], trait);
    double shift[3] = {a.mean[0] - b.mean[0], a.mean[1] - b.mean[1], a.mean[2] - b.mean[2]};
    return length(shift) + fabs(a.spread - b.spread);
}

static void compare_crowds(const crowd crowds[2], tally tallies[TRAITS]) {
    if (!crowds[0].particles.count || !crowds[1].particles.count) return;
    double weight = summarize(&crowds[0], OPACITY).mean[0] + summarize(&crowds[1], OPACITY).mean[0];
    for (int trait = 0; trait < TRAITS; trait++) {
        summary own = summarize(&crowds[0], trait);
        summary scale =
            trait == POSITION ? summarize(&crowds[0], SIZE) : own; /* a place is measured against the size */
        double tolerated = leeway[trait].of_spread * own.spread + leeway[trait].of_mean * length(scale.mean);
        tallies[trait].gap += weight * fmax(0, gap_between(crowds, trait) - tallies[trait].gap_at_birth);
        tallies[trait].tolerated += weight * tolerated;
    }
}

static bool start_trial(trial *self, const stage *shown, double period) {
    mote_play_options play = shown->play;
    play.persistent = true;
    mote_world_set_quality(self->world, 0);
    mote_world_set_camera(self->world, &shown->preview.camera);
    self->instances[1] = mote_play(self->world, shown->source.effect, &play);
    for (int step = 0, steps = (int)ceil(period); step < steps; step++) mote_world_step(self->world, period / steps);
    self->instances[0] = mote_play(self->world, shown->source.effect, &play);
    return self->instances[0] && self->instances[1];
}

/* The same seed gives both crowds the same random numbers. They start from the same places too, whatever `init` reads.
 */
static bool emit_crowds(trial *self, const char *emitter, tally tallies[TRAITS]) {
    for (int i = 0; i < 2; i++) {
        if (mote_emit(self->world, self->instances[i], emitter, &(mote_particles){.count = CROWD}) != MOTE_OK)
            return false;
    }
    if (!read_crowds(self, emitter, mote_read_particles)) return false;
    for (int trait = SIZE; trait < TRAITS; trait++) tallies[trait].gap_at_birth = gap_between(self->crowds, trait);
    const mote_particles *first = &self->crowds[0].particles;
    mote_particles motion = {.count = first->count};
    memcpy(motion.position, first->position, sizeof motion.position);
    memcpy(motion.velocity, first->velocity, sizeof motion.velocity);
    return !motion.count || mote_write_particles(self->world, self->instances[1], emitter, &motion) == MOTE_OK;
}

static bool run_trial(trial *self, const mote_effect *effect, double seconds, tally (*tallies)[TRAITS]) {
    const char *emitter;
    for (int i = 0; (emitter = mote_effect_emitter(effect, i)); i++) {
        if (!emit_crowds(self, emitter, tallies[i])) return false;
    }
    for (int64_t step = 0; (double)step * STEP <= seconds && mote_world_stats(self->world).particles; step++) {
        for (int i = 0; (emitter = mote_effect_emitter(effect, i)); i++) {
            if (!read_crowds(self, emitter, mote_read_drawn)) return false;
            compare_crowds(self->crowds, tallies[i]);
        }
        if (mote_world_step(self->world, STEP) != MOTE_OK) return false;
    }
    return true;
}

bool find_tears(const stage *shown, double period, double seconds, bool *torn) {
    int emitters = mote_effect_describe(shown->source.effect)->emitter_count;
    tally(*tallies)[TRAITS] = allocate((size_t)emitters, sizeof *tallies);
    trial *self = tallies ? allocate(1, sizeof *self) : NULL;
    bool done = self != NULL;
    if (done) {
        mote_error error;
        self->world = mote_world_create(&(mote_world_options){.budget = emitters * BUDGET_PER_EMITTER}, &error);
        done = (self->world && start_trial(self, shown, period) &&
                run_trial(self, shown->source.effect, seconds, tallies)) ||
               complain_of(self->world ? mote_world_error(self->world) : &error);
        mote_world_destroy(self->world);
    }
    for (int i = 0; done && i < emitters; i++) {
        for (int trait = 0; trait < TRAITS; trait++) torn[i] |= tallies[i][trait].gap > tallies[i][trait].tolerated;
    }
    free(self);
    free(tallies);
    return done;
}
