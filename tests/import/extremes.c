/* Whatever numbers a foreign file holds, what imports must compile. */
#include "base/hash.h"
#include "imports.h"

enum { TEXT_SIZE = 4096 };

/* Replaces each "@" with a number picked by the seed. */
static void fill_in(const char *pattern, uint32_t seed, char text[TEXT_SIZE]) {
    static const char *const numbers[] = {"0",   "0",     "1",      "1",    "-1",       "2",   "0.5", "-3.25",
                                          "360", "1e-12", "1e-300", "1e-4", "99999999", "1e9", "-1e9"};
    size_t size = 0;
    for (; *pattern; pattern++) {
        const char *number = numbers[hash_join(seed, (uint32_t)size) % (sizeof numbers / sizeof *numbers)];
        size += (size_t)snprintf(text + size, TEXT_SIZE - size, "%s", *pattern == '@' ? number : (char[]){*pattern, 0});
    }
}

static void expect_all_compile(const char *pattern) {
    trial self = {0};
    for (uint32_t seed = 0; seed < 300; seed++) {
        char foreign[TEXT_SIZE];
        fill_in(pattern, seed, foreign);
        const char *text = import_text(&self, foreign);
        mote_effect *effect = mote_effect_parse(text, NULL, &self.error);
        if (!effect) fail_with("%s in:\n%s", self.error.message, text);
        mote_effect_release(effect);
    }
    mote_import_destroy(self.import);
}

#define VECTOR "new Vector3(@, @, @)"
#define PRESET                                                                                                         \
    "{positionStyle: @, velocityStyle: @, positionRadius: @, position: " VECTOR ", positionRange: " VECTOR             \
    ", velocity: " VECTOR ", velocityRange: " VECTOR ", speed: @, speedRange: @, acceleration: " VECTOR                \
    ", angle: @, angleRange: @, angleVelocity: @, size: @, sizeRange: @, color: " VECTOR ", colorRange: " VECTOR       \
    ", opacity: @, opacityRange: @, blendMode: @, particlesPerSecond: @, particleDeathAge: @, deathAge: @"

TEST(presets_compile) {
    expect_all_compile(PRESET "}");
    expect_all_compile(PRESET
                       ", sizeTween: new Tween([@, @, @], [@, @, @]), opacityTween: new Tween([@, @], [@, @, @]),"
                       "colorTween: new Tween([@, @], [" VECTOR ", " VECTOR "])}");
}

#define VARIED(key) #key ": @, " #key "Variance: @, "
#define DESIGNER                                                                                                           \
    "{duration: @, positionType: @, blendFuncSource: @, blendFuncDestination: @, gravityx: @, sourcePositionVariancey: @," \
    "startColorRed: @, startColorVarianceRed: @, finishColorAlpha: @, finishColorVarianceAlpha: @," VARIED(                \
        particleLifespan) VARIED(angle) VARIED(speed) VARIED(radialAcceleration) VARIED(tangentialAcceleration)            \
        VARIED(startParticleSize) VARIED(finishParticleSize) VARIED(rotationEnd) VARIED(maxRadius) VARIED(minRadius)       \
            VARIED(rotatePerSecond)

TEST(designer_files_compile) {
    expect_all_compile(DESIGNER "maxParticles: 1}");
    expect_all_compile(DESIGNER "maxParticles: 1e8, emitterType: 1}");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(presets_compile), cmocka_unit_test(designer_files_compile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
