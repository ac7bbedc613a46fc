/* Images that hold linear light become sRGB bytes, as every texture is. */
#ifndef MOTE_MEDIA_LIGHT_H
#define MOTE_MEDIA_LIGHT_H

#include "base/numbers.h"
#include "media/formats.h"

static inline uint8_t byte_of(double share) {
    return (uint8_t)lround(clamp(share, 0, 1) * 255);
}

/* Light above 1 is clipped. The decoding keeps the greatest, for its warning. */
static inline uint8_t srgb_byte_of(mote_decoding *decoding, double light) {
    decoding->had_light = true;
    decoding->most_light = fmax(decoding->most_light, light);
    return byte_of(light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : light * 12.92);
}

#endif
