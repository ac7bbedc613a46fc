#include "compile/preview_light.h"

#include "base/daylight.h"
#include "base/wide_math.h"
#include "compile/preview_tables.h"
#include "language/fields.h"
#include "language/objects.h"

static float read_number(const setting_source *from, const char *name) {
    return (float)read_constant(from, name, 0);
}

static void read_vector(const setting_source *from, const char *name, float out[3]) {
    EACH_AXIS(axis) out[axis] = (float)read_constant(from, name, axis);
}

static void read_light(const setting_source *from, const char *name, float intensity, float out[3]) {
    read_vector(from, name, out);
    EACH_AXIS(i) {
        float srgb = out[i];
        out[i] = intensity * (srgb > 0.04045F ? wide_pow((srgb + 0.055F) / 1.055F, 2.4F) : srgb / 12.92F);
    }
}

static void read_lamps(compilation *c, const mote_node *list, mote_lighting *lighting) {
    if (!mote_expect_list(c, list, MOTE_MAX_POINT_LIGHTS, "points")) return;
    EACH_MEMBER(object, list) {
        if (!mote_check_object(c, object, "a point light", mote_lamp_fields, NULL)) continue;
        const setting_source from = {c, NULL, object, mote_lamp_fields};
        mote_point_light *lamp = &lighting->points[lighting->point_count++];
        read_vector(&from, "position", lamp->position);
        lamp->range = read_number(&from, "range");
        read_light(&from, "color", read_number(&from, "intensity"), lamp->color);
    }
}

static void read_lights(compilation *c, const mote_node *object, mote_lighting *lighting) {
    if (!mote_check_object(c, object, "\"light\"", mote_lights_fields, NULL)) return;
    if (mote_node_member(object, "ambient"))
        read_light(&(setting_source){c, NULL, object, mote_lights_fields}, "ambient", 1, lighting->ambient);
    const setting_source sun = {c, NULL, mote_node_member(object, "sun"), mote_sun_fields};
    bool shines = mote_check_object(c, sun.object, "\"sun\"", mote_sun_fields, NULL);
    read_vector(&sun, "direction", lighting->sun_direction);
    read_light(&sun, "color", shines ? read_number(&sun, "intensity") : 0, lighting->sun_color);
    read_lamps(c, mote_node_member(object, "points"), lighting);
}

static void read_fog(compilation *c, const mote_node *object, mote_fog *fog) {
    if (!mote_check_object(c, object, "\"fog\"", mote_fog_fields, NULL)) return;
    const setting_source from = {c, NULL, object, mote_fog_fields};
    read_vector(&from, "color", fog->color);
    fog->near_depth = read_number(&from, "near");
    fog->far_depth = read_number(&from, "far");
    fog->density = read_number(&from, "density");
    const mote_node *end = mote_node_member(object, "far");
    if (mote_node_member(object, "density") ? end || mote_node_member(object, "near") : !end) {
        refuse(c, object, "fog has either a \"far\", with an optional \"near\", or a \"density\"");
    } else if (end && fog->far_depth <= fog->near_depth && !c->problems.errors) {
        refuse(c, end, "the fog's \"far\" must be beyond its \"near\"");
    }
}

const mote_lighting *mote_read_lighting(compilation *c, const mote_node *preview) {
    const mote_node *light = mote_node_member(preview, "light"), *fog = mote_node_member(preview, "fog");
    mote_lighting *lighting = light || fog ? mote_keep(c, 1, sizeof *lighting) : NULL;
    if (!lighting) return NULL;
    *lighting = usual_daylight;
    read_lights(c, light, lighting);
    read_fog(c, fog, &lighting->fog);
    if (pass_of(c) != MOTE_PASS_COLOR) lighting->fog = (mote_fog){0};
    return lighting;
}

const mote_finish *mote_read_finish(compilation *c, const mote_node *preview) {
    const setting_source from = {c, NULL, preview, mote_preview_fields};
    const setting_source bloom = {c, NULL, mote_node_member(preview, "bloom"), mote_bloom_fields};
    mote_finish finish = {read_number(&from, "exposure"),
                          (mote_tone_map)mote_read_choice(c, preview, mote_preview_fields, "tone_map")};
    if (mote_check_object(c, bloom.object, "\"bloom\"", mote_bloom_fields, NULL)) {
        finish.bloom = (mote_bloom){read_number(&bloom, "strength"), read_number(&bloom, "radius"),
                                    read_number(&bloom, "threshold")};
    }
    const mote_node *linear = mote_node_member(preview, "linear");
    bool implied = bloom.object || mote_node_member(preview, "exposure") || mote_node_member(preview, "tone_map");
    bool asked = mote_read_choice(c, preview, mote_preview_fields, "linear");
    if (linear && implied && !asked && !c->problems.errors) {
        mote_problem(&c->problems, MOTE_OK, linear->key_start,
                     "\"linear\" is false, but \"exposure\", \"tone_map\" and \"bloom\" turn it on");
    }
    bool wanted = (asked || implied) && pass_of(c) == MOTE_PASS_COLOR;
    mote_finish *kept = wanted ? mote_keep(c, 1, sizeof *kept) : NULL;
    if (kept) *kept = finish;
    return kept;
}
