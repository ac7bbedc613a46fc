/* WebP, through libwebp. An animation gives its first frame. */
#include "media/formats.h"

#include <string.h>
#include <webp/demux.h>

bool mote_webp_decode(mote_decoding *decoding) {
    int width = 0, height = 0, time = 0;
    bool done = WebPGetInfo(decoding->bytes, decoding->size, &width, &height);
    if (done && !mote_decoding_accept_size(decoding, (uint32_t)width, (uint32_t)height)) return false;
    if (done && decoding->image->pixels) {
        WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){decoding->bytes, decoding->size}, NULL);
        WebPAnimInfo info;
        uint8_t *pixels = NULL;
        done = WebPAnimDecoderGetInfo(decoder, &info) && info.canvas_width == (uint32_t)width &&
               info.canvas_height == (uint32_t)height && WebPAnimDecoderGetNext(decoder, &pixels, &time);
        if (done) memcpy(decoding->image->pixels, pixels, (size_t)width * (size_t)height * 4);
        WebPAnimDecoderDelete(decoder);
    }
    if (!done) mote_decoding_damaged(decoding, "it is damaged or cut short");
    return done;
}
