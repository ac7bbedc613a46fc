/* The tone maps, from linear light to linear light. src/shader/drawing/finish.glsl has the same for the GPU. */
#ifndef MOTE_RASTER_FINISH_TONE_MAPS_H
#define MOTE_RASTER_FINISH_TONE_MAPS_H

#include "raster/finish/rows.h"

WIDE_INLINE void transform_color(const float rows[3][3], wide color[3]) {
    wide red = color[0], green = color[1], blue = color[2];
    for (int i = 0; i < 3; i++) {
        wide sum = wide_mul_add(green, wide_set(rows[i][1]), wide_mul(red, wide_set(rows[i][0])));
        color[i] = wide_mul_add(blue, wide_set(rows[i][2]), sum);
    }
}

/* Stephen Hill's fit of the ACES rendering and sRGB output transforms. As in three.js, the light is first divided by
 * 0.6, so that the picture is about as bright as with the other curves. */
WIDE_INLINE void map_aces(wide color[3]) {
    static const float into[3][3] = {
        {0.59719F, 0.35458F, 0.04823F}, {0.07600F, 0.90834F, 0.01566F}, {0.02840F, 0.13383F, 0.83777F}};
    static const float back[3][3] = {
        {1.60475F, -0.53108F, -0.07367F}, {-0.10208F, 1.10813F, -0.00605F}, {-0.00327F, -0.07276F, 1.07602F}};
    static const float above[] = {-0.000090537F, 0.0245786F, 1}, below[] = {0.238081F, 0.432951F, 0.983729F};
    transform_color(into, color);
    for (int i = 0; i < 3; i++) {
        wide x = wide_mul(color[i], wide_set(1 / 0.6F));
        color[i] = wide_div(wide_polynomial(x, above, 3), wide_polynomial(x, below, 3));
    }
    transform_color(back, color);
}

/* Troy Sobotka's AgX in Rec. 2020 primaries, with Benjamin Wrensch's fit of its curve. The curve spans 16.5 stops,
 * from 10 below middle grey. The first matrix is the change of primaries and then the inset. */
WIDE_INLINE void map_agx(wide color[3]) {
    static const float into[3][3] = {
        {0.54481F, 0.3738F, 0.08138F}, {0.14042F, 0.75411F, 0.1054F}, {0.08882F, 0.17886F, 0.73232F}};
    static const float outset[3][3] = {
        {1.1271F, -0.11061F, -0.01649F}, {-0.14133F, 1.15782F, -0.01649F}, {-0.14133F, -0.11061F, 1.25194F}};
    static const float back[3][3] = {
        {1.6605F, -0.5876F, -0.0728F}, {-0.1246F, 1.1329F, -0.0083F}, {-0.0182F, -0.1006F, 1.1187F}};
    static const float curve[] = {-0.00232F, 0.1191F, 0.4298F, -6.868F, 31.96F, -40.14F, 15.5F};
    wide least = wide_set(1e-10F);
    transform_color(into, color);
    for (int i = 0; i < 3; i++) {
        wide stops = wide_mul_add(wide_log(wide_max(color[i], least)), wide_set(1.44269504F), wide_set(12.47393F));
        color[i] = wide_polynomial(wide_clamp(wide_mul(stops, wide_set(1 / 16.5F)), least, wide_set(1)), curve, 7);
    }
    transform_color(outset, color);
    for (int i = 0; i < 3; i++) color[i] = wide_exp(wide_mul(wide_log(wide_max(color[i], least)), wide_set(2.2F)));
    transform_color(back, color);
}

/* Khronos PBR Neutral. */
WIDE_INLINE void map_neutral(wide color[3]) {
    const float knee = 0.76F, headroom = 1 - knee;
    wide one = wide_set(1), least = wide_min(wide_min(color[0], color[1]), wide_min(color[2], wide_set(0.08F)));
    wide toe = wide_mul(least, wide_mul_add(least, wide_set(-6.25F), one));
    for (int i = 0; i < 3; i++) color[i] = wide_sub(color[i], toe);
    wide peak = wide_max(brightest_of(color), wide_set(knee));
    wide held = wide_sub(one, wide_div(wide_set(headroom * headroom), wide_add(peak, wide_set(headroom - knee))));
    wide scale = wide_div(held, peak);
    wide saturation = wide_div(one, wide_mul_add(wide_sub(peak, held), wide_set(0.15F), one));
    for (int i = 0; i < 3; i++) color[i] = wide_mix(held, wide_mul(color[i], scale), saturation);
}

WIDE_INLINE void map_tones(mote_tone_map curve, wide color[3]) {
    if (curve == MOTE_TONE_MAP_ACES) map_aces(color);
    if (curve == MOTE_TONE_MAP_AGX) map_agx(color);
    if (curve == MOTE_TONE_MAP_NEUTRAL) map_neutral(color);
}

#endif
