/* libGDX and pixi. The npm package's tests also compare with pixi itself. */
#include "imports.h"

/* A libGDX value: its low and high ranges, and a curve with one or two keys. */
#define RANGE(low, high) "lowMin: " #low "\nlowMax: " #high "\n"
#define ENDS(a, b, c, d, relative) RANGE(a, b) "highMin: " #c "\nhighMax: " #d "\nrelative: " #relative "\n"
#define FIXED(value) BETWEEN(value, value)
#define BETWEEN(least, most)                                                                                           \
    ENDS(0, 0, least, most, false) "scalingCount: 1\nscaling0: 1\ntimelineCount: 1\ntimeline0: 0\n"
#define RAMP(end) "scalingCount: 2\nscaling0: 0\nscaling1: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: " #end "\n"
#define ON "active: true\n"
#define OFF "active: false\n"

/* Each that is NULL has a plain default. */
typedef struct {
    const char *delay, *count, *emission, *life, *life_offset, *shape, *scale, *velocity, *angle, *rotation, *gravity,
        *options, *images;
} sections;

static const char *given_or(const char *given, const char *usual) {
    return given ? given : usual;
}

static const char *gdx(sections given) {
    static char text[4096];
    (void)snprintf(
        text, sizeof text,
        "jet\n- Delay -\n%s- Duration - \n" RANGE(
            1000,
            1000) "- Count - \n%s- Emission - \n%s- Life - \n%s- Life Offset - \n%s"
                  "- X Offset - \n" OFF "- Y Offset - \n" OFF
                  "- Spawn Shape - \n%s- Spawn Width - \n" FIXED(20) "- Spawn Height - \n" FIXED(
                      10) "%s- Velocity - \n%s- Angle - \n%s- Rotation - \n%s- Wind - \n" OFF "- Gravity - \n%s"
                          "- Tint - \ncolorsCount: 6\ncolors0: 1\ncolors1: 0\ncolors2: 0\ncolors3: 0\ncolors4: 1\ncolors5: 0\n"
                          "timelineCount: 2\ntimeline0: 0\ntimeline1: 1\n- Transparency - \n" ENDS(1, 1, 0, 0, true)
                              RAMP(1) "- Options - \n%s%s",
        given_or(given.delay, OFF), given_or(given.count, "min: 0\nmax: 500\n"), given_or(given.emission, FIXED(100)),
        given_or(given.life, FIXED(2000)), given_or(given.life_offset, OFF), given_or(given.shape, "shape: point\n"),
        given_or(given.scale, "- Scale - \n" FIXED(8)), given_or(given.velocity, OFF), given_or(given.angle, OFF),
        given_or(given.rotation, OFF), given_or(given.gravity, OFF),
        given_or(given.options, "attached: false\ncontinuous: false\naligned: false\nadditive: true\nbehind: false\n"),
        given_or(given.images, "- Image Path -\nC:\\art\\dot.png\n"));
    return text;
}

#define CONTINUOUS "attached: false\ncontinuous: true\naligned: true\nadditive: false\nbehind: false\n"

enum { MOST = 500, ENDED = -1 };

typedef struct {
    int count;
    float age[MOST], life[MOST], x[MOST], y[MOST], width[MOST], height[MOST], angle[MOST], green[MOST], opacity[MOST];
} moment;

static const moment *play(sections given, double seconds) {
    static moment seen;
    trial self = {0};
    mote_effect *effect = mote_effect_parse(import_text(&self, gdx(given)), NULL, &self.error);
    if (!effect) fail_with("%s", self.error.message);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_instance instance = mote_play(world, effect, NULL);
    for (int i = 0; i < seconds * 200; i++) mote_world_step(world, 1.0 / 200);
    mote_particles arrays = {MOST,
                             .age = seen.age,
                             .life = seen.life,
                             .position = {seen.x, seen.y},
                             .size = {seen.width, seen.height},
                             .angle = seen.angle,
                             .color = {NULL, seen.green},
                             .opacity = seen.opacity};
    seen.count = mote_read_drawn(world, instance, "jet", &arrays) == MOTE_OK ? arrays.count : ENDED;
    mote_world_destroy(world);
    mote_effect_release(effect);
    mote_import_destroy(self.import);
    return &seen;
}

TEST(libgdx_gravity_is_a_velocity_and_its_scale_is_a_width) {
    const moment *now =
        play((sections){.scale = "- X Scale - \n" ENDS(4, 4, 10, 10, true) RAMP(1) "- Y Scale - \n" ON FIXED(3),
                        .velocity = ON ENDS(40, 40, 0, 0, false) RAMP(0.5),
                        .angle = ON FIXED(180),
                        .gravity = ON ENDS(0, 0, -20, -20, false) RAMP(1)},
             1);
    assert_int_equal(now->count, 101);
    for (int i = 0; i < now->count; i++) {
        double age = now->age[i];
        assert_near(now->x[i], -(40 * age - 20 * age * age), 0.15);
        assert_near(now->y[i], -5 * age * age, 0.01);
        assert_near(now->width[i], 4 + 5 * age, 1e-3);
        assert_near(now->height[i], 3, 1e-3);
        assert_near(now->green[i], age / 2, 1e-3);
        assert_near(now->opacity[i], 1 - age / 2, 1e-3);
    }
    assert_near(play((sections){.gravity = ON FIXED(9)}, 1)->y[0], 0, 0); /* it needs Velocity to be active */
}

TEST(libgdx_draws_both_ends_of_a_value_apart) {
    const moment *now =
        play((sections){.emission = FIXED(400), .scale = "- Scale - \n" ENDS(0, 10, 0, 10, true) RAMP(0.01)}, 1);
    int middling = 0;
    for (int i = 0; i < 380; i++) middling += now->width[i] > 5 && now->width[i] < 15;
    assert_near(middling / 380.0, 0.75, 0.07); /* one draw for both would give a half */
}

TEST(a_libgdx_rim_aims_its_particles_outward) {
    const moment *now = play((sections){.shape = "shape: ellipse\nedges: true\nside: top\n",
                                        .velocity = ON FIXED(10),
                                        .angle = ON FIXED(90),
                                        .options = CONTINUOUS},
                             0.5);
    assert_int_equal(now->count, 51);
    for (int i = 0; i < now->count; i++) {
        double angle = now->angle[i] * 3.14159265 / 180, gone = 10 * now->age[i];
        assert_true(angle <= 0);
        assert_near(now->x[i], (10 + gone) * cos(angle), 1e-3);
        assert_near(now->y[i], (5 + gone) * sin(angle), 1e-3);
    }
}

TEST(a_libgdx_delay_comes_before_each_cycle) {
    static const int counts[] = {0, 50, 100, 100, 150};
    for (int i = 0; i < 5; i++) {
        sections given = {.delay = ON RANGE(500, 500), .life = FIXED(9000), .options = CONTINUOUS};
        assert_near(play(given, 0.5 + 0.5 * i)->count, counts[i], 1);
    }
}

TEST(libgdx_keeps_its_least_count_alive) {
    sections given = {.count = "min: 7\nmax: 7\n", .emission = FIXED(0), .life = FIXED(300), .options = CONTINUOUS};
    assert_int_equal(play(given, 2.05)->count, 7);
    given.count = "min: 7\nmax: 50\n";
    assert_int_equal(play(given, 2.05)->count, 7);
    given.options = NULL;
    assert_int_equal(play(given, 1.1)->count, 7);
    assert_int_equal(play(given, 1.3)->count, ENDED);
}

TEST(a_libgdx_life_offset_starts_a_particle_part_of_the_way) {
    const moment *now =
        play((sections){.life_offset = ON FIXED(500) "independent: false\n", .velocity = ON FIXED(10)}, 0.5);
    assert_int_equal(now->count, 51);
    for (int i = 0; i < now->count; i++) {
        assert_near(now->life[i], 1.5, 1e-4);
        assert_near(now->x[i], 10 * (now->age[i] + 0.5), 0.01);
        assert_near(now->green[i], (now->age[i] + 0.5) / 2, 1e-3);
    }
}

static bool keep_bytes(void *user, const void *bytes, size_t size) {
    small_file *file = user;
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

TEST(frames_that_are_played_become_a_sheet) {
    trial self = {.path = "art/dot.png"};
    mote_png_encode(&(mote_image){1, 2, (uint8_t[8]){9}}, keep_bytes, &self.file, NULL);
    const char *text =
        import_text(&self, gdx((sections){.options = CONTINUOUS "premultipliedAlpha: true\nspriteMode: animated\n",
                                          .images = "- Image Paths -\r\ndot\r\n/a/dot.png\r\ndot.png\r\n\r\n"}));
    assert_contains(text, "sheet: { columns: 2, rows: 2, frames: 3 }");
    assert_contains(text, "premultiplied: true");
    assert_contains(text, "\"size\", value: [1, 2]");
    assert_contains(text, "\"animate\", value: \"min(progress * 3, 2)\"");
    assert_string_equal(self.warnings, "");
    assert_null(mote_import_asset(self.import, 1));

    text = import_text(&self,
                       "{lifetime: {min: 1, max: 1}, frequency: 1, behaviors: [{type: 'animatedSingle', config: {anim:"
                       "{framerate: 8, loop: true, textures: [{texture: 'dot.png', count: 3}, 'a/dot.png']}}}]}");
    assert_contains(text, "{ over: \"age * 8 % 4\", ease: \"step\", keys: [[0, 0], [3, 1]] }");
    mote_import_destroy(self.import);
}

TEST(a_damaged_libgdx_file_is_refused_at_its_line) {
    expect_refused(gdx((sections){.count = "min: 0\nmax: 1,5\n"}),
                   ":9:1: error: expected a number such as 12.5, of no more than 1e9, in the section Count");
    expect_refused(gdx((sections){.shape = "shape: star\n"}), "expected point, line, square or ellipse");
    expect_refused(gdx((sections){.options = "", .images = ""}), "found the end of the file");
    expect_refused(gdx((sections){.life = ENDS(0, 0, 1, 1, false) "scalingCount: 99999\n"}), "a count from 1 to 4096");
}

#define PIXI(keys) "{lifetime: {min: 1, max: 2}, frequency: 0.01, " keys "}"

TEST(what_pixi_has_and_mote_lacks_is_named) {
    trial self = {0};
    import_text(&self, PIXI("behaviors: [{type: 'wiggle'}, {type: 'blendMode', config: {blendMode: 'overlay'}},"
                            "{type: 'movePath', config: {path: 'alert(x)', speed: {start: 1, end: 2}}}]"));
    static const char *const named[] = {"\"wiggle\"", "\"overlay\"", "\"alert(x)\"", "\"a.png\""};
    for (int i = 0; i < 4; i++) assert_contains(self.warnings, named[i]);
    mote_import_destroy(self.import);
    expect_refused(PIXI("color: {start: 'red', end: 'ffffff'}"), "six hexadecimal digits");
    expect_refused(PIXI("speed: {start: 'fast', end: 1}"), "start is 'fast'");
    expect_refused("{all: " PIXI("") "}", "not one emitter's config");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libgdx_gravity_is_a_velocity_and_its_scale_is_a_width),
        cmocka_unit_test(libgdx_draws_both_ends_of_a_value_apart),
        cmocka_unit_test(a_libgdx_rim_aims_its_particles_outward),
        cmocka_unit_test(a_libgdx_delay_comes_before_each_cycle),
        cmocka_unit_test(libgdx_keeps_its_least_count_alive),
        cmocka_unit_test(a_libgdx_life_offset_starts_a_particle_part_of_the_way),
        cmocka_unit_test(frames_that_are_played_become_a_sheet),
        cmocka_unit_test(a_damaged_libgdx_file_is_refused_at_its_line),
        cmocka_unit_test(what_pixi_has_and_mote_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
