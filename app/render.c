/* mote render: works out what the call asks for. The work is done under bake/. */
#include "bake/fit.h"
#include "bake/frame_names.h"
#include "bake/pipeline.h"
#include "command.h"
#include "messages.h"
#include "mote/raster.h"

#include "base/numbers.h"

#include <limits.h>
#include <math.h>

#define CLIP_FPS 30
#define FARTHEST_DEPTH 0x1p20

typedef struct {
    const char *extension;
    encoder_opener *open;
    int longest_side;
    double most_fps;     /* 0 for no limit */
    const char *why_not; /* more than that */
    bool opaque, in_floats;
} file_kind;

static const file_kind kinds[] = {
    {".png", sequence_encoder_open, MOTE_RASTER_MAX_SIDE},
    {".exr", sequence_encoder_open, MOTE_RASTER_MAX_SIDE, .in_floats = true},
    {".webp", webp_encoder_open, 16383, 90, "browsers show a frame of 10 ms or less for 100 ms, so it would crawl"},
    {".gif", video_encoder_open, MOTE_RASTER_MAX_SIDE, 50,
     "browsers show a frame of under 20 ms for 100 ms, so it would crawl"},
    {".mp4", video_encoder_open, MOTE_RASTER_MAX_SIDE, .opaque = true},
    {".webm", video_encoder_open, MOTE_RASTER_MAX_SIDE, 1000, "it counts time in milliseconds"},
    {".mov", video_encoder_open, MOTE_RASTER_MAX_SIDE},
};

static const file_kind *const png = &kinds[0];

static bool holds_one_frame(const file_kind *kind) {
    return kind->open == sequence_encoder_open;
}

static const file_kind *find_kind(const char *path) {
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (has_extension(path, kinds[i].extension)) return &kinds[i];
    }
    complain("the output's name must end in .png, .exr, .webp, .gif, .mp4, .webm or .mov, and %s does not", path);
    return NULL;
}

static bool is_still(const options *given, const file_kind *kind) {
    return holds_one_frame(kind) && !find_frame_number(given->output) && !has_option(given, SHEET);
}

static bool check_sheet(const options *given, const file_kind *kind) {
    if (kind != png || find_frame_number(given->output)) return complain("--sheet writes one NAME.png");
    if (has_option(given, FRAME_RANGE)) return complain("--frames is for clips; a sheet is written whole");
    int width = given->sheet[0] * given->size[0], height = given->sheet[1] * given->size[1];
    if (width <= kind->longest_side && height <= kind->longest_side) return true;
    return complain("the sheet would be %d by %d pixels, and the most is %d each way; --size is the size of one cell",
                    width, height, kind->longest_side);
}

static bool check_supersampling(const options *given) {
    int longer = given->size[0] > given->size[1] ? given->size[0] : given->size[1];
    return longer * given->supersampling <= MOTE_RASTER_MAX_SIDE ||
           complain("--supersample %d would draw %d pixels across, and the most is %d; lower it or --size",
                    given->supersampling, longer * given->supersampling, MOTE_RASTER_MAX_SIDE);
}

static bool check_call(const options *given, const file_kind *kind) {
    if (!check_supersampling(given)) return false;
    if (has_option(given, SHEET)) return check_sheet(given, kind);
    if (is_still(given, kind) && (has_option(given, LOOP) || has_option(given, FRAME_RANGE))) {
        return complain("--loop and --frames are for clips, and %s is a still; name the frames as NAME-%%04d%s",
                        given->output, kind->extension);
    }
    if (is_still(given, kind) && has_option(given, DURATION)) {
        warn("%s is one still, so --duration does nothing; for a clip, name the frames as NAME-%%04d%s", given->output,
             kind->extension);
    }
    if (!holds_one_frame(kind) && find_frame_number(given->output)) {
        return complain("only PNG and EXR are written one file a frame; take the frame number out of %s",
                        given->output);
    }
    if (has_option(given, FPS) && kind->most_fps && given->fps > kind->most_fps) {
        return complain("a %s clip plays at most %g fps, and --fps is %g: %s; use .mp4, .mov or PNG frames for more",
                        kind->extension, kind->most_fps, given->fps, kind->why_not);
    }
    if (given->size[0] <= kind->longest_side && given->size[1] <= kind->longest_side) return true;
    return complain("a %s picture is at most %d pixels each way; lower --size", kind->extension, kind->longest_side);
}

static bool plan_frames(clip *wanted, const options *given) {
    double duration = wanted->stage->preview.duration, count = round(duration * wanted->stage->fps);
    wanted->rate = wanted->stage->fps;
    if (has_option(given, SHEET) && duration > 0) {
        count = given->sheet[0] * given->sheet[1];
        wanted->rate = count / duration;
    }
    if (count < 1 || count > INT_MAX) {
        return complain("%g seconds at %g fps make %s frames; change --duration or --fps", duration, wanted->rate,
                        count < 1 ? "no" : "too many");
    }
    wanted->start = given->time;
    wanted->end = wanted->count = (int)count;
    if (!has_option(given, FRAME_RANGE)) return true;
    wanted->first = given->frame_range[0];
    if (given->frame_range[1] < wanted->end) wanted->end = given->frame_range[1];
    if (wanted->first < wanted->end) return true;
    return complain("--frames starts at %d, but the clip's frames are 0:%d", wanted->first, wanted->count);
}

static bool plan_clip(clip *wanted, stage *shown, const file_kind *kind) {
    const options *given = shown->given;
    *wanted =
        (clip){shown, given->output, stage_style(shown), .start = shown->preview.time, .rate = 1, .count = 1, .end = 1};
    static const mote_finish unchanged = {0};
    wanted->style.in_floats = kind->in_floats;
    if (kind->in_floats && !wanted->style.finish) wanted->style.finish = &unchanged;
    if (kind->opaque && shown->background.transparent) {
        warn("%s has no alpha, so the background is black; .webm, .mov and .webp keep it", kind->extension);
        wanted->style.background = (backdrop){0};
    }
    if (is_still(given, kind)) return true;
    if (!has_option(given, FPS)) shown->fps = CLIP_FPS;
    return plan_frames(wanted, given);
}

/* The file's own camera may cut the effect off on purpose, so it is kept. An importer's is only a guess. */
static bool choose_camera(clip *wanted, const loop_plan *loop, renderer *drawing) {
    const options *given = wanted->stage->given;
    const source *text = &wanted->stage->source;
    bool sheet = has_option(given, SHEET), chosen = !text->foreign && mote_effect_preview(text->effect)->has_camera;
    if (has_option(given, FIT) || (sheet && !chosen)) return fit_camera(wanted, loop, drawing);
    return !sheet || warn_if_cut_off(wanted, loop, drawing);
}

/* The seconds of motion, or the depth, that a pass counts as 1. In bytes the camera's target is mid grey. Floats are
 * multiplied back, so they can have all the room that they may need. */
static float choose_pass_scale(const clip *wanted, bool is_clip) {
    const mote_camera *camera = &wanted->stage->preview.camera;
    if (wanted->style.pass == MOTE_PASS_MOTION) return (float)(1 / (is_clip ? wanted->rate : wanted->stage->fps));
    double way[3];
    EACH_AXIS(axis) way[axis] = camera->target[axis] - camera->position[axis];
    return (float)(wanted->style.in_floats ? FARTHEST_DEPTH : 2 * normalize3(way));
}

static bool bake(clip *wanted, encoder_opener *open_encoder) {
    const options *given = wanted->stage->given;
    loop_plan loop = {0};
    film frames = {0};
    encoder *encoding = open_encoder(wanted);
    renderer *drawing = encoding ? renderer_open(given, &wanted->stage->jobs) : NULL;
    bool done =
        drawing && (!has_option(given, LOOP) || loop_plan_make(&loop, wanted)) && choose_camera(wanted, &loop, drawing);
    wanted->style.pass_scale = choose_pass_scale(wanted, open_encoder != still_encoder_open);
    done = done && film_open(&frames, wanted, &loop, drawing) && encode_film(&frames, encoding);
    if (done) warn_of_dropped_births(&frames.reels[0].playing);
    if (done && frames.darkroom.has_cut_motion)
        warn(
            "the motion pass holds up to an eighth of the picture in a frame, and some particles move farther; bake more frames");
    film_close(&frames);
    loop_plan_free(&loop);
    if (drawing) drawing->close(drawing);
    if (encoding) encoding->close(encoding);
    return done;
}

static encoder_opener *choose_encoder(const options *given, const file_kind *kind) {
    if (has_option(given, SHEET)) return sheet_encoder_open;
    return is_still(given, kind) ? still_encoder_open : kind->open;
}

exit_status run_render(const options *given) {
    const file_kind *kind = find_kind(given->output);
    if (!kind || !check_call(given, kind)) return EXIT_WRONG_CALL;
    stage shown;
    clip wanted;
    exit_status status = EXIT_FAILED;
    if (stage_open(&shown, given)) {
        if (!plan_clip(&wanted, &shown, kind)) {
            status = EXIT_WRONG_CALL;
        } else if (bake(&wanted, choose_encoder(given, kind))) {
            status = EXIT_DONE;
        }
    }
    stage_close(&shown);
    return status;
}
