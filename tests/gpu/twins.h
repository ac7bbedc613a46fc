/* Two worlds that are given the same calls. One plays on the CPU, and says what the other should give on the GPU. */
#ifndef MOTE_TESTS_GPU_TWINS_H
#define MOTE_TESTS_GPU_TWINS_H

#include "offscreen/offscreen.h"
#include "support/test.h"

enum { ON_CPU, ON_GPU, SIDES };

/* Set any options before `start_twins`, which ends the twins before it. `finish_twins` also clears them. */
typedef struct {
    mote_effect_options effect_options;
    mote_world_options world_options;
    mote_play_options play_options;
    bool is_embedded;      /* OpenGL ES */
    bool is_late;          /* as in a browser: nothing can wait, and what is read back takes three steps to come */
    bool can_wait;         /* with `is_late`, as with OpenGL: it comes at once if it is waited for */
    size_t largest_buffer; /* in bytes; the driver's own */
    double strays;         /* the share of particles and records that may differ, as on the edge of a contact */
    bool is_banded;        /* it sorts several materials, so order is compared within each */

    /* These spoil the GPU from the moment that they are set. */
    bool has_no_room, is_lost, refuses_shaders;

    offscreen *renderer;
    mote_effect *effect;
    mote_world *worlds[SIDES];
    mote_instance ids[SIDES];
    int warnings; /* of the GPU's world */
} twin_worlds;

extern twin_worlds twins;

#define EACH_SIDE(side) for (int side = 0; (side) < SIDES; (side)++)

/* Makes one call on both worlds, with the instance: ON_BOTH(mote_set_number, "wind", 2). */
#define ON_BOTH(function, ...)                                                                                         \
    EACH_SIDE(side) assert_int_equal(function(twins.worlds[side], twins.ids[side], __VA_ARGS__), MOTE_OK)

mote_effect *compile_or_fail(const char *text);

/* Makes the worlds, with nothing playing. */
void start_twins(void);

/* Plays an effect in both, as the twins' own. It takes over the caller's hold on it. */
void play_on_both(mote_effect *effect);

/* Both of those, for an effect with this list of emitters, and a parameter `p` that starts at 1. */
void play_twins(const char *emitters);

void run_twins(double seconds, double fps);

/* Lets all that is on its way arrive. */
void settle_twins(void);

/* Counts, ids and order must be equal, and all else within 1e-4 of its extent. Returns how many particles there are. */
int compare_particles(void);

/* The same for all the records of a frame, in their order and with their materials. Returns their number. */
int compare_frames(const mote_camera *camera);

/* The most that a record is farther than one which is drawn before it, as a share of the depth of them all. */
double measure_disorder(const mote_frame *frame);

/* Runs for a while, and then makes both comparisons, which must each find something. */
void compare_after(double seconds, double fps);

int finish_twins(void **state);

#define CASE(name) cmocka_unit_test_teardown(name, finish_twins)

#endif
