/* Imported effects, played, must move as their runtimes' formulas say. */
#include "imports.h"

enum { MOST = 2000 };

static const double degree = 3.14159265358979323846 / 180;

typedef struct {
    int count;
    float age[MOST], life[MOST], x[MOST], y[MOST], vx[MOST], vy[MOST], width[MOST], angle[MOST], red[MOST], green[MOST],
        opacity[MOST];
} moment;

/* After the frames, the instance jumps this far along x, and plays one more. */
static const moment *play_and_jump(const char *foreign, int frames, double jump) {
    static moment seen;
    trial self = {0};
    mote_effect *effect = mote_effect_parse(import_text(&self, foreign), NULL, &self.error);
    if (!effect) fail_with("%s", self.error.message);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_instance instance = mote_play(world, effect, NULL);
    for (int i = 0; i < frames; i++) assert_int_equal(mote_world_step(world, 1.0 / 60), MOTE_OK);
    if (jump != 0) {
        mote_teleport(world, instance, &(mote_transform){.position = {jump}});
        assert_int_equal(mote_world_step(world, 1.0 / 60), MOTE_OK);
    }
    mote_particles arrays = {.count = MOST,
                             .age = seen.age,
                             .life = seen.life,
                             .position = {seen.x, seen.y},
                             .velocity = {seen.vx, seen.vy},
                             .size = {seen.width},
                             .angle = seen.angle,
                             .color = {seen.red, seen.green},
                             .opacity = seen.opacity};
    assert_int_equal(mote_read_drawn(world, instance, "emitter1", &arrays), MOTE_OK);
    seen.count = arrays.count;
    mote_world_destroy(world);
    mote_effect_release(effect);
    mote_import_destroy(self.import);
    return &seen;
}

static const moment *play(const char *foreign, int frames) {
    return play_and_jump(foreign, frames, 0);
}

TEST(a_preset_follows_its_tweens_over_age) {
    const moment *now = play(
        "{particleDeathAge: 4, velocityBase: new Vector3(3, 0, 0), accelerationBase: new Vector3(0, -2, 0), angleVelocityBase: 30,"
        "sizeBase: 99, sizeTween: new Tween([0, 2], [10, 30]),"
        "colorTween: new Tween([0, 1], [new Vector3(0, 1, 0.5), new Vector3(1 / 6, 1, 0.5)])}",
        60);
    assert_int_equal(now->count, 100);
    for (int i = 0; i < now->count; i++) {
        double age = now->age[i];
        assert_near(now->x[i], 3 * age, 1e-3);
        assert_near(now->y[i], -age * age, 1e-3);
        assert_near(now->angle[i], -30 * age, 1e-3);
        assert_near(now->width[i], 10 + 10 * age, 1e-3);
        assert_near(now->red[i], 1, 1e-3);
        assert_near(now->green[i], age, 1e-3);
    }
}

TEST(a_launch_spreads_by_twice_each_variance) {
    const moment *now = play(
        "{maxParticles: 1000, particleLifespan: 1, duration: -1, angle: 60, angleVariance: 20, speed: 50, speedVariance: 10}",
        30);
    assert_int_equal(now->count, 500);
    double widest = 0, fastest = 0;
    for (int i = 0; i < now->count; i++) {
        widest = fmax(widest, fabs(atan2f(now->vy[i], now->vx[i]) / degree - 60));
        fastest = fmax(fastest, fabsf(hypotf(now->vx[i], now->vy[i]) - 50));
    }
    assert_near(widest, 19.75, 0.26);
    assert_near(fastest, 9.85, 0.16);
}

TEST(radial_pushes_out_and_tangential_counter_clockwise) {
    const moment *now = play(
        "{maxParticles: 20, particleLifespan: 2, duration: -1, speed: 1000, radialAcceleration: 20, tangentialAcceleration: 10}",
        60);
    assert_int_equal(now->count, 10);
    for (int i = 0; i < now->count; i++) {
        assert_near(now->vx[i], 1000 + 20 * now->age[i], 0.2);
        assert_near(now->vy[i], 10 * now->age[i], 0.2);
    }
}

TEST(radius_mode_spirals_and_a_pex_the_other_way) {
    const char *files[] = {
        "{maxParticles: 100, particleLifespan: 2, duration: -1, emitterType: 1, angle: 10, maxRadius: 100, minRadius: 20, rotatePerSecond: 90}",
        PEX("<maxParticles value='101'/><particleLifeSpan value='2'/><duration value='-1'/><emitterType value='1'/><angle value='10'/>"
            "<maxRadius value='100'/><minRadius value='20'/><rotatePerSecond value='90'/>")};
    for (int pex = 0; pex < 2; pex++) {
        const moment *now = play(files[pex], 60);
        assert_int_equal(now->count, 50);
        for (int i = 0; i < now->count; i++) {
            double radius = 100 - 40 * now->age[i], phase = (10 + 90 * now->age[i]) * degree;
            assert_near(now->x[i], -radius * cos(phase), 0.01);
            assert_near(now->y[i], (pex ? radius : -radius) * sin(phase), 0.01);
        }
    }
}

TEST(free_particles_circle_the_place_of_their_birth) {
    const moment *now = play_and_jump("{maxParticles: 10, particleLifespan: 2, duration: 0.5, emitterType: 1, "
                                      "maxRadius: 100, minRadius: 100, rotatePerSecond: 90}",
                                      60, 500);
    assert_true(now->count > 0);
    for (int i = 0; i < now->count; i++) assert_near(hypotf(now->x[i], now->y[i]), 100, 0.01);
}

TEST(the_two_ends_are_drawn_apart_and_clamped_before_they_are_joined) {
    const moment *now = play(
        "{maxParticles: 2000, particleLifespan: 1, duration: 0.01, blendFuncSource: 770,"
        "startColorAlpha: 1, startColorVarianceAlpha: 0.8, startColorRed: 1, startColorVarianceRed: 0.8,"
        "startParticleSizeVariance: 50, finishParticleSize: 10, rotationStartVariance: 100, rotationEndVariance: 100}",
        30);
    assert_int_equal(now->count, 20);
    for (int i = 0; i < now->count; i++) {
        assert_true(now->opacity[i] <= 1.001 - now->age[i]);
        assert_true(now->red[i] <= 1.001 - now->age[i]);
        assert_true(now->width[i] >= 10 * now->age[i] - 0.001);
    }
    /* Halfway, the mean of two separate draws has half the variance of one. */
    now = play(
        "{maxParticles: 100000, particleLifespan: 1, duration: 0.02, rotationStartVariance: 3, rotationEndVariance: 3}",
        31);
    double squares = 0;
    for (int i = 0; i < now->count; i++) squares += now->angle[i] * now->angle[i];
    assert_near(squares / now->count, 1.5, 0.15);
}

TEST(a_life_drawn_below_zero_is_never_seen) {
    const moment *now = play("{maxParticles: 1000, particleLifespanVariance: 100, duration: 0.01}", 1);
    assert_in_range(now->count, 440, 560);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_follows_its_tweens_over_age),
        cmocka_unit_test(a_launch_spreads_by_twice_each_variance),
        cmocka_unit_test(radial_pushes_out_and_tangential_counter_clockwise),
        cmocka_unit_test(radius_mode_spirals_and_a_pex_the_other_way),
        cmocka_unit_test(free_particles_circle_the_place_of_their_birth),
        cmocka_unit_test(the_two_ends_are_drawn_apart_and_clamped_before_they_are_joined),
        cmocka_unit_test(a_life_drawn_below_zero_is_never_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
