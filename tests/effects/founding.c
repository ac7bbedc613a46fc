/* The twelve founding effects follow the figures of the tutorials that they come from. */
#include "playing.h"

#include "base/memory.h"

enum { MOST = 5000 };

typedef enum {
    AGE,
    LIFE,
    X,
    Y,
    Z,
    VX,
    VY,
    VZ,
    SIZE,
    RED,
    GREEN,
    BLUE,
    OPACITY,
    ANGLE,
    SPIN,
    TUMBLE_X,
    TUMBLE_Y,
    RESULT,
    COLUMNS
} column;

static float drawn[COLUMNS][MOST];
static int count;

#define EACH_MEMBER(i) for (int i = 0; (i) < count; (i)++)

static void read_drawn(const playing *p, int emitter, int wanted) {
    const char *name = mote_effect_emitter(p->effect, emitter);
    mote_particles particles = {.count = MOST,
                                .age = drawn[AGE],
                                .life = drawn[LIFE],
                                .position = {drawn[X], drawn[Y], drawn[Z]},
                                .velocity = {drawn[VX], drawn[VY], drawn[VZ]},
                                .size = {drawn[SIZE]},
                                .color = {drawn[RED], drawn[GREEN], drawn[BLUE]},
                                .opacity = drawn[OPACITY],
                                .angle = drawn[ANGLE],
                                .spin = drawn[SPIN],
                                .tumble = {drawn[TUMBLE_X], drawn[TUMBLE_Y]}};
    assert_int_equal(mote_count_particles(p->world, p->instance, name), wanted);
    assert_int_equal(mote_read_drawn(p->world, p->instance, name, &particles), MOTE_OK);
    count = particles.count;
}

static void read_at(const char *name, double time, int wanted) {
    playing p = play_bundled(name);
    advance(&p, time);
    read_drawn(&p, 0, wanted);
    stop_playing(&p);
}

/* The numbers keep within the spread, and come as near to both of its ends as so many uniform draws would. */
static void assert_spread(column which, double base, double spread) {
    double low = INFINITY, high = -INFINITY, slack = 1e-3 + 1e-4 * (fabs(base) + spread), gap = spread * 7 / count;
    EACH_MEMBER(i) low = fmin(low, drawn[which][i]);
    EACH_MEMBER(i) high = fmax(high, drawn[which][i]);
    assert_near(low, base - spread / 2 + gap / 2, gap / 2 + slack);
    assert_near(high, base + spread / 2 - gap / 2, gap / 2 + slack);
}

/* Two keys of a curve over age. */
static void assert_ramp(column which, double start, double first, double end, double last) {
    EACH_MEMBER(i) {
        double t = fmin(fmax((drawn[AGE][i] - start) / (end - start), 0), 1);
        assert_near(drawn[which][i], first + (last - first) * t, 0.005 * fmax(1, fabs(last - first)));
    }
}

static void run_back_to_birth(float fall) {
    EACH_MEMBER(i) {
        float age = drawn[AGE][i];
        drawn[VY][i] -= fall * age;
        drawn[Y][i] -= fall * age * age / 2;
        for (int axis = 0; axis < 3; axis++) drawn[X + axis][i] -= drawn[VX + axis][i] * age;
    }
}

TEST(those_born_in_a_box_start_as_they_should) {
    static const struct {
        const char *name;
        int alive;
        float time, life, fall, center[3], size[3], velocity[3], spread[3], spin;
    } effects[] = {
        {"snow", 500, 3, 1, -10, {0, 200, 0}, {400, 0, 400}, {50, -200, 0}, {50, 200, 50}, 60},
        {"rain", 600, 3, 1, -10, {0, 200, 0}, {400, 0, 400}, {0, -700, 0}, {10, 50, 10}, 0},
        {"fireflies", 122, 10, 6.1F, 0, {0, 100, 0}, {400, 200, 400}, {0}, {60, 20, 60}, 0},
        {"starfield", 100, 2, 60, 0, {0, 100, 0}, {400, 100, 400}, {0}, {0.5F, 0.5F, 0.5F}, 4},
        {"smoke", 12, 4, 2, -10, {0}, {2, 0, 2}, {0, 40, 0}, {20, 40, 20}, 720},
        {"clouds", 1000, 12, 10, 0, {-100, 100, 0}, {0, 10, 60}, {100, 0, 0}, {100, 0, 0}, 0},
        {"haze", 100, 2, 60, 0, {0, 50, 0}, {400, 100, 400}, {0}, {100.5F, 0.5F, 100.5F}, 4},
    };
    for (int e = 0; e < COUNT_OF(effects); e++) {
        read_at(effects[e].name, effects[e].time, effects[e].alive);
        run_back_to_birth(effects[e].fall);
        assert_spread(LIFE, effects[e].life, 0);
        assert_spread(SPIN, 0, effects[e].spin);
        for (int axis = 0; axis < 3; axis++) {
            assert_spread((column)(X + axis), effects[e].center[axis], effects[e].size[axis]);
            assert_spread((column)(VX + axis), effects[e].velocity[axis], effects[e].spread[axis]);
        }
    }
}

TEST(snow_rain_and_stars_have_their_looks) {
    read_at("snow", 3, 500);
    assert_ramp(SIZE, 0, 4, 0.25, 5);
    assert_spread(RED, 0.8, 0);
    assert_spread(GREEN, 0.808, 0);
    assert_spread(OPACITY, 0.8, 0);
    read_at("rain", 3, 600);
    assert_spread(SIZE, 8, 4);
    assert_spread(RED, 0.5, 0.2);
    assert_spread(OPACITY, 0.4, 0);
    read_at("starfield", 2, 100);
    assert_spread(SIZE, 10, 2);
    assert_spread(BLUE, 0.8, 0.4);
}

TEST(smoke_clouds_and_haze_have_their_looks) {
    read_at("smoke", 4, 12);
    assert_ramp(SIZE, 0, 32, 1, 128);
    assert_ramp(RED, 0.4, 0.2, 1, 0.5);
    assert_ramp(OPACITY, 0.8, 0.5, 2, 0);
    read_at("clouds", 3, 300);
    assert_spread(SIZE, 80, 100);
    assert_ramp(OPACITY, 0, 0, 1, 1);
    read_at("haze", 1, 100);
    assert_spread(OPACITY, 0.15, 0);
    EACH_MEMBER(i) assert_near(drawn[SIZE][i], 1000, 1);
}

TEST(fireflies_blink) {
    read_at("fireflies", 10, 122);
    assert_spread(SIZE, 30, 10);
    EACH_MEMBER(i) {
        float age = drawn[AGE][i];
        if (age - floorf(age) > 0.1F) assert_near(drawn[OPACITY][i], (int)age % 2 ? 1 : 0.2, 0.01);
    }
}

static void assert_born_on_the_shell(void) {
    run_back_to_birth(0);
    EACH_MEMBER(i) assert_near(hypotf(hypotf(drawn[X][i], drawn[Y][i] - 50), drawn[Z][i]), 2, 0.01);
}

TEST(fire_follows_its_figures) {
    read_at("fireball", 2, 150);
    assert_born_on_the_shell();
    assert_ramp(SIZE, 0, 1, 0.1, 50);
    assert_spread(GREEN, 0.096, 0);
    EACH_MEMBER(i) {
        drawn[RESULT][i] =
            (drawn[X][i] * drawn[VX][i] + (drawn[Y][i] - 50) * drawn[VY][i] + drawn[Z][i] * drawn[VZ][i]) / 2;
    }
    assert_spread(RESULT, 10, 50);
    read_at("candle", 5, 900);
    assert_born_on_the_shell();
    assert_spread(VX, 0, 20);
    assert_spread(VY, 30, 0);
    assert_ramp(RED, 0.5, 1, 1, 0);
    assert_ramp(OPACITY, 0.9, 1, 1.5, 0);
}

static void assert_halo_ring(int emitter, double half_width, double degrees_a_second) {
    static float radius[MOST], angle[MOST];
    playing p = play_bundled("halo");
    read_drawn(&p, emitter, 5000);
    double variance = 0;
    EACH_MEMBER(i) {
        radius[i] = hypotf(drawn[X][i], drawn[Y][i]);
        angle[i] = atan2f(drawn[Y][i], drawn[X][i]);
        variance += pow(radius[i] - 7.5, 2) / count;
    }
    assert_near(sqrt(variance), 0.3727 * half_width, 0.03 * half_width);
    for (int gather = 1; gather >= 0; gather--) {
        assert_int_equal(mote_set_number(p.world, p.instance, "gather", (float)gather), MOTE_OK);
        advance(&p, 2);
        read_drawn(&p, emitter, 5000);
        EACH_MEMBER(i) {
            double wanted = radius[i] + gather * (7.5 - radius[i]) * (radius[i] > 7.5 ? 0.5 : 0.75);
            double turned = angle[i] + degrees_a_second * (gather ? 2 : 4) * acos(-1) / 180;
            assert_near(drawn[X][i], wanted * cos(turned), 0.01);
            assert_near(drawn[Y][i], wanted * sin(turned), 0.01);
        }
    }
    stop_playing(&p);
}

TEST(the_halo_turns_gathers_and_returns) {
    assert_halo_ring(0, 2.5, -3);
    assert_halo_ring(1, 1.5, -6);
}

TEST(streaks_and_flakes_wrap_in_their_boxes) {
    read_at("rain-streaks", 5, 2000);
    assert_spread(X, 0, 400);
    assert_spread(Y, 125, 250);
    assert_spread(SIZE, 5, 0);
    assert_spread(VX, 250 / sqrt(5), 100 / sqrt(5));
    EACH_MEMBER(i) assert_near(drawn[VY][i], -2 * drawn[VX][i], 0.01);
    read_at("snow-tumbling", 15, 2000);
    assert_spread(Z, 0, 200);
    assert_spread(Y, 125, 250);
    assert_spread(SIZE, 2, 0);
    assert_spread(VY, -22, 4);
    assert_spread(TUMBLE_X, 83, 52);
    EACH_MEMBER(i) assert_near(drawn[TUMBLE_Y][i], drawn[TUMBLE_X][i], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_born_in_a_box_start_as_they_should),
        cmocka_unit_test(snow_rain_and_stars_have_their_looks),
        cmocka_unit_test(smoke_clouds_and_haze_have_their_looks),
        cmocka_unit_test(fireflies_blink),
        cmocka_unit_test(fire_follows_its_figures),
        cmocka_unit_test(the_halo_turns_gathers_and_returns),
        cmocka_unit_test(streaks_and_flakes_wrap_in_their_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
