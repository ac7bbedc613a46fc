/* mote bench */
#include "command.h"
#include "messages.h"
#include "performance.h"
#include "progress.h"
#include "renderer.h"

#include <stdlib.h>

#define WARM_UP_SECONDS 3

/* Sums over the timed frames. */
typedef struct {
    double seconds, particles, bytes;
    bool is_on_gpu;
} totals;

/* With a darkroom, that alone is timed. */
static bool time_frames(performance *playing, darkroom *room, bitmap *picture, totals *sum) {
    const stage *shown = playing->stage;
    int count = shown->given->frame_count, frame = 0;
    double start = mote_player_time(playing->player);
    mote_world_set_waiting(playing->world, MOTE_WAIT_FOR_READS); /* as in a game */
    progress meter = progress_begin("frame", count);
    for (; frame < count; frame++) {
        double began = seconds_now();
        if (!performance_seek(playing, start + (frame + 1) / shown->fps)) break;
        const mote_frame *drawn = performance_draw(playing);
        if (!drawn) break;
        if (room) began = seconds_now();
        if (room && !darkroom_develop(room, drawn, NULL, 0, picture)) break;
        sum->seconds += seconds_now() - began;
        mote_stats stats = mote_world_stats(playing->world);
        sum->particles += stats.particles;
        sum->bytes += (double)(stats.state_bytes + mote_world_gpu_stats(playing->world).bytes);
        progress_update(&meter, frame + 1);
    }
    progress_end(&meter);
    double began = seconds_now();
    mote_world_wait(playing->world);
    if (!room) sum->seconds += seconds_now() - began;
    sum->is_on_gpu = mote_world_gpu_stats(playing->world).dispatches > 0;
    return frame == count;
}

static void print_figure(bool json, const char *key, int decimals, double value) {
    printf(json ? "\"%s\": %.*f, " : "%-19s %.*f\n", key, decimals, value);
}

static void print_results(const stage *shown, const totals *sum) {
    const options *given = shown->given;
    bool json = has_option(given, JSON);
    double share = sum->particles > 0 ? 1 / sum->particles : 0;
    if (!share) warn("no particle was alive while it was timed; try an earlier --time, or --endless");
    if (json) putchar('{');
    print_figure(json, "particles", 1, sum->particles / given->frame_count);
    if (has_option(given, RASTER)) {
        print_figure(json, "ms_per_frame", 4, sum->seconds * 1e3 / given->frame_count);
    } else {
        print_figure(json, "ns_per_particle", 3, sum->seconds * 1e9 * share);
    }
    print_figure(json, "bytes_per_particle", 2, sum->bytes * share);
    printf(json ? "\"simulate\": \"%s\", " : "simulate            %s\n", sum->is_on_gpu ? "gpu" : "cpu");
    printf(json ? "\"simd\": \"%s\", \"threads\": %d}\n" : "simd                %s\nthreads             %d\n",
           mote_simd_name(given->simd), shown->jobs.threads > 1 ? shown->jobs.threads : 1);
}

static bool measure(const stage *shown) {
    const options *given = shown->given;
    double start = has_option(given, TIME) ? given->time : WARM_UP_SECONDS;
    performance playing;
    renderer *drawing = NULL;
    darkroom room = {0};
    bitmap picture = {0};
    totals sum = {0};
    bool done = performance_open(&playing, shown, shown->source.effect, (mote_player_options){.clip_start = start});
    if (done && has_option(given, RASTER)) {
        drawing = renderer_open(given, &shown->jobs);
        picture_style style = stage_style(shown);
        done = drawing && stage_open_darkroom(shown, &room, &style, drawing);
    }
    done = done && performance_seek(&playing, start) && time_frames(&playing, drawing ? &room : NULL, &picture, &sum);
    if (done) print_results(shown, &sum);
    free_bitmap(&picture);
    darkroom_close(&room);
    if (drawing) drawing->close(drawing);
    performance_close(&playing);
    return done;
}

exit_status run_bench(const options *given) {
    stage shown;
    bool done = stage_open(&shown, given) && measure(&shown);
    stage_close(&shown);
    return done ? EXIT_DONE : EXIT_FAILED;
}
