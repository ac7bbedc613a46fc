/* GIF, MP4, WebM and MOV: what to ask of ffmpeg for each. */
#include "bake/encoder.h"

#include "bake/ffmpeg.h"
#include "messages.h"

#include <stdlib.h>
#include <sys/stat.h>

/* ffmpeg would convert by BT.601, whatever the tags say. ProRes takes its own tags from each frame. */
#define TO_BT709                                                                                                       \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"                            \
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
#define BT709_TAGS " -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"

/* A palette for each frame has the most colours to give, and needs no frame kept for a second pass. */
#define OWN_PALETTES "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=sierra2_4a"

static const struct {
    const char *extension;
    const char *arguments; /* between spaces */
} formats[] = {
    {".gif", "-vf " OWN_PALETTES " -gifflags 0 -loop 0 -f gif"},
    {".mp4", "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2," TO_BT709 ",format=yuv420p" BT709_TAGS
             " -c:v libx264 -crf 16 -movflags +faststart -f mp4"},
    {".webm", "-vf " TO_BT709 ",format=yuva420p" BT709_TAGS
              " -c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 4 -row-mt 1 -auto-alt-ref 0 -f webm"},
    {".mov", "-vf " TO_BT709 ",format=yuva444p10le" BT709_TAGS
             " -c:v prores_ks -profile:v 4444 -qscale:v 4 -movflags +write_colr -f mov"},
};

typedef struct {
    encoder base;
    output *file;
    ffmpeg program;
} video_encoder;

static bool add(encoder *base, int frame, const bitmap *finished) {
    (void)frame;
    const mote_image *picture = &finished->bytes;
    return ffmpeg_write(&((video_encoder *)base)->program, picture->pixels,
                        (size_t)picture->width * picture->height * 4);
}

static bool finish(encoder *base) {
    video_encoder *self = (video_encoder *)base;
    if (!ffmpeg_finish(&self->program)) return false;
    struct stat made;
    if (stat(output_unfinished_path(self->file), &made) != 0 || (S_ISREG(made.st_mode) && made.st_size == 0)) {
        return complain("ffmpeg wrote nothing, so %s was not written", self->program.target);
    }
    return output_commit_owned(&self->file);
}

static void close_encoder(encoder *base) {
    video_encoder *self = (video_encoder *)base;
    ffmpeg_abandon(&self->program);
    output_discard(self->file);
    free(self);
}

/* Without -xerror, ffmpeg reports success after failing to write a file's end. "file:" keeps a name from being taken
 * for an option or a protocol. */
static bool start(video_encoder *self, const clip *wanted) {
    enum { MAX_ARGUMENTS = 64 };
    size_t format = 0;
    while (format + 1 < sizeof formats / sizeof *formats && !has_extension(wanted->path, formats[format].extension)) {
        format++;
    }
    char *words = format_text("ffmpeg -loglevel error -xerror -y -f rawvideo -pixel_format rgba -video_size %dx%d "
                              "-framerate %.9g -i pipe:0 -fflags +bitexact %s",
                              wanted->style.width, wanted->style.height, wanted->rate, formats[format].arguments);
    char *target = format_text("file:%s", output_unfinished_path(self->file)), *rest = NULL;
    const char *arguments[MAX_ARGUMENTS] = {0};
    int count = 0;
    for (char *word = words ? strtok_r(words, " ", &rest) : NULL; word; word = strtok_r(NULL, " ", &rest)) {
        arguments[count++] = word;
    }
    arguments[count] = target;
    bool started = words && target && ffmpeg_start(&self->program, wanted->path, arguments);
    free(target);
    free(words);
    return started;
}

encoder *video_encoder_open(const clip *wanted) {
    video_encoder *self = allocate(1, sizeof *self);
    if (!self) return NULL;
    *self = (video_encoder){{false, add, finish, close_encoder}, stage_open_output(wanted->stage, wanted->path)};
    if (self->file && start(self, wanted)) return &self->base;
    close_encoder(&self->base);
    return NULL;
}
