/* Each kind of clip, decoded again and held against the PNG frames. */
#include "shell.h"

#include <webp/demux.h>

#define CLIP "mote render a.mote.json --size 97x65 --duration 0.5 --fps 20"

enum { WIDTH = 97, HEIGHT = 65, FRAMES = 10 };

/* An orange square that moves, and a half-clear blue one that stays. */
static void save_squares(void) {
    save_effect("{" ONE_BIRTH ", draw: {texture: 'builtin:square'}, init: [{type: 'size', value: 24},"
                "{type: 'color', value: '#e06020'}, {type: 'position', zone: {type: 'point', center: [-30, 16, 0]}},"
                "{type: 'velocity', value: [120, 0, 0]}]},"
                "{" ONE_BIRTH ", draw: {texture: 'builtin:square'}, init: [{type: 'size', value: 24},"
                "{type: 'color', value: '#2040e0'}, {type: 'position', zone: {type: 'point', center: [0, -16, 0]}},"
                "{type: 'opacity', value: 0.6}]}",
                "preview: {" FLAT_CAMERA ", background: '#20a040'}");
}

/* `decoding` goes before ffmpeg's input. A GIF has no half-clear pixels, so its alpha is `rounded`. */
static void assert_video(const char *name, const char *options, const char *decoding, int tolerance, bool rounded) {
    assert_string_equal(run(0, CLIP " %s -o ./'%s' && " CLIP " %s -o %%d.png", options, name, options).err, "");
    run(0,
        "ffmpeg -v error -y %s -i ./'%s' -vsync passthrough -sws_flags accurate_rnd+full_chroma_int "
        "-vf format=rgba,crop=%d:%d:0:0 -f rawvideo frames",
        decoding, name, WIDTH, HEIGHT);
    size_t size, frame_size = (size_t)WIDTH * HEIGHT * 4;
    uint8_t *pixels = (uint8_t *)load("frames", &size);
    assert_int_equal(size, FRAMES * frame_size);
    for (int i = 0; i < FRAMES; i++) {
        mote_image found = {WIDTH, HEIGHT, pixels + i * frame_size}, wanted = load_picture(text("%d.png", i));
        const int places[][2] = {{18 + 6 * i, 16}, {48, 48}, {8, 56}};
        for (int j = 0; j < 3; j++) {
            const uint8_t *a = pixel_at(found, places[j][0], places[j][1]),
                          *b = pixel_at(wanted, places[j][0], places[j][1]);
            assert_near(a[3], rounded ? 255 * (b[3] > 127) : b[3], tolerance);
            for (int channel = 0; channel < 3 && b[3]; channel++) assert_near(a[channel], b[channel], tolerance);
        }
    }
}

static const char *probe(const char *name) {
    return run(0,
               "ffprobe -v error -of csv=p=0 -show_entries stream=codec_name,profile,width,height,pix_fmt,color_space,"
               "color_transfer,color_primaries,r_frame_rate ./'%s'",
               name)
        .out;
}

TEST(an_mp4_is_padded_tagged_and_true_in_colour) {
    save_squares();
    assert_video("-x; $y %s.mp4", "", "", 4, false);
    assert_contains(probe("-x; $y %s.mp4"), "h264,High,98,66,yuv420p,bt709,bt709,bt709,20/1");
    assert_contains(run(0, CLIP " --background transparent -o a.mp4").err, "no alpha");
}

TEST(a_webm_keeps_its_alpha) {
    save_squares();
    assert_video("a.webm", "--background transparent", "-c:v libvpx-vp9", 4, false);
    assert_contains(probe("a.webm"), "vp9,Profile 0,97,65,yuv420p,bt709,bt709,bt709,20/1");
}

TEST(a_mov_keeps_its_alpha) {
    save_squares();
    assert_video("a.mov", "--background transparent", "", 2, false);
    assert_contains(probe("a.mov"), "prores,4444,97,65,yuva444p");
    assert_contains(probe("a.mov"), "bt709,bt709,bt709,20/1");
}

TEST(a_gif_has_the_pictures_own_colours) {
    save_squares();
    assert_video("a.gif", "", "", 1, false);
    assert_video("a.gif", "--background transparent", "", 1, true);
    assert_contains(probe("a.gif"), "20/1");
}

TEST(a_webp_is_exact_and_needs_no_ffmpeg) {
    save_squares();
    const char *options = "--background transparent --alpha premultiplied --set emitters.1.draw.blend=add --fps 30 "
                          "--set 'emitters.0.init.3.value=0'";
    run(0, "mote=$(command -v mote) && PATH= $mote %s %s -o a.webp", &CLIP[sizeof "mote"], options);
    run(0, CLIP " %s -o %%d.png", options);
    WebPData data;
    data.bytes = (const uint8_t *)load("a.webp", &data.size);
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    assert_non_null(decoder);
    mote_image found = {WIDTH, HEIGHT, NULL};
    int frames = 0, milliseconds = 0;
    for (; WebPAnimDecoderGetNext(decoder, &found.pixels, &milliseconds); frames++) {
        assert_near(difference(found, load_picture(text("%d.png", frames))), 0, 0);
        assert_four(pixel_at(found, 48, 48), 1, 19, 38, 134, 0);
    }
    assert_int_equal(frames, 15);
    assert_int_equal(milliseconds, 500);
    WebPAnimDecoderDelete(decoder);
}

TEST(a_part_of_a_video_has_those_frames_alone) {
    save_squares();
    run(0, CLIP " --frames 3:7 -o a.mov");
    assert_string_equal(run(0, "ffprobe -v error -of default=nw=1:nk=1 -show_entries stream=nb_frames a.mov").out,
                        "4\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(an_mp4_is_padded_tagged_and_true_in_colour),
        IN_FOLDER(a_webm_keeps_its_alpha),
        IN_FOLDER(a_mov_keeps_its_alpha),
        IN_FOLDER(a_gif_has_the_pictures_own_colours),
        IN_FOLDER(a_webp_is_exact_and_needs_no_ffmpeg),
        IN_FOLDER(a_part_of_a_video_has_those_frames_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
