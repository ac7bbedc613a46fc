#include "language/foreign_words.h"

#include "base/memory.h"
#include "base/words.h"

#define IN_INIT(module) "use {type: " module "} in \"init\""
#define IN_UPDATE(module) "use {type: " module "} in \"update\""

static const struct {
    const char *words[4], *advice;
} meanings[] = {
    {{"lifetime", "lifespan", "start_lifetime"}, IN_INIT("\"life\", value: 2")},
    {{"speed", "start_speed", "initial_velocity"}, IN_INIT("\"cone_velocity\", value: [0, 5, 0], angle: 25")},
    {{"gravity", "gravity_modifier", "acceleration"}, IN_UPDATE("\"accelerate\", value: [0, -9.8, 0]")},
    {{"noise", "curl_noise"}, IN_UPDATE("\"turbulence\", strength: 1")},
    {{"damping", "wind"}, IN_UPDATE("\"drag\", value: 1, wind: [0, 0, 0]")},
    {{"collision", "collider"}, IN_UPDATE("\"collide\", shape: {type: \"plane\"}")},
    {{"size_over_lifetime", "scale_curve"}, IN_UPDATE("\"scale\", value: {keys: [[0, 1], [1, 0]]}")},
    {{"color_over_lifetime", "color_ramp"}, IN_UPDATE("\"tint\", value: {keys: [[0, \"#fff\"], [1, \"#f00\"]]}")},
    {{"dissolve"}, "use {type: \"erode\"} in a draw's \"shade\""},
    {{"distortion"}, "use {type: \"refract\"} in a draw's \"shade\""},
};

const char *mote_advice_for_foreign_word(const char *word) {
    for (int i = 0; i < COUNT_OF(meanings); i++) {
        for (const char *const *each = meanings[i].words; *each; each++) {
            if (mote_words_equal(*each, word)) return meanings[i].advice;
        }
    }
    return NULL;
}
