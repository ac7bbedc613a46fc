/* The built-in textures that are made of noise: smoke and fire. */
#include "assets/paint.h"

static float noise(float x, float y) {
    return mote_plane_noise(x, y, 0, 0, 0);
}

/* Each octave is turned from the last, so the lattice does not show and a `drift` makes them churn. */
static float layers(float x, float y, float drift, int octaves, bool billowing) {
    float sum = 0, weight = 1;
    for (int i = 0; i < octaves; i++) {
        float value = noise(x, y - drift);
        /* Folding noise about 0 leaves round lobes, with creases between them. */
        sum += weight * (billowing ? 2 * sqrtf(value * value + 0.01F) - 0.75F : value);
        float turned = 1.66F * x - 1.2F * y + 5.2F;
        y = 1.2F * x + 1.66F * y + 1.3F;
        x = turned;
        weight *= 0.55F;
    }
    return sum;
}

/* `worn` runs from 0, a dense puff, to 1, the last wisps. */
static float cloud(float x, float y, float worn, int octaves) {
    float radius = length_of(x, y);
    if (radius > 0.98F) return 0;
    float swell = 1.7F - 0.4F * worn;
    float billows = layers(x * swell + 11.4F, y * swell + 3.6F, worn * 0.9F, octaves, true);
    float body = 1 - radius * radius * 1.5F + (0.34F + 0.2F * worn) * billows - 0.5F * worn * worn;
    return ramp(-0.2F, 0.85F, body) * saturate(0.74F + 0.26F * billows) * ramp(0.98F, 0.72F, radius);
}

float mote_paint_smoke(mote_spot at) {
    /* Thinner than the sheet's puffs, since it is mostly drawn many deep. */
    float density = cloud(at.x, at.y, 0, 5);
    return density * (0.45F + 0.55F * density);
}

float mote_paint_puffs(mote_spot at) {
    return cloud(at.x, at.y, at.phase, 4);
}

/* A tongue of fire that rises, splits and burns away. */
float mote_paint_flames(mote_spot at) {
    float frame = ramp(0.98F, 0.75F, fabsf(at.x)) * ramp(0.98F, 0.8F, fabsf(at.y));
    float height = (at.y + 1) / 2, rise = at.y - 1.5F * at.phase;
    float x = at.x + (0.08F + 0.3F * height) * noise(at.x * 1.3F + 7.3F, rise * 1.5F);
    float body = 1 - length_of(x * (1.2F + 1.1F * height * height), (at.y + 0.35F) * (at.y < -0.35F ? 1.5F : 0.7F));
    if (body < -0.3F) return 0;
    float licks = layers(x * 2.8F + 2.5F, rise * 1.1F + 9.1F, at.phase, 3, false);
    float heat = body + (0.14F + 0.26F * height + 0.15F * at.phase) * licks - 0.45F * at.phase * at.phase;
    return frame * ramp(0.08F, 0.26F, heat) * saturate(0.45F + 0.75F * heat);
}
