/* For src/player.ts and src/sheet.ts. Only mote-tools.wasm has these. */

#include "arguments.h"
#include "bridge.h"
#include "mote/preview.h"

#include <stdlib.h>
#include <string.h>

mote_player *EXPORT(player_create)(mote_world *world, mote_effect *effect, uint32_t seed, double fps,
                                   size_t history_bytes, mote_simulate simulate) {
    mote_error error;
    mote_player_options options = {.seed = seed, .fps = fps, .history_bytes = history_bytes, .simulate = simulate};
    mote_player *player = mote_player_create(world, effect, &options, &error);
    if (!player) report_problem(NULL, &error);
    return player;
}

void EXPORT(player_free)(mote_player *player) {
    mote_player_destroy(player);
}

void EXPORT(player_set_camera)(mote_player *player, bool from_start, CAMERA_ARGUMENTS) {
    mote_player_set_camera(player, &(mote_camera){CAMERA_MEMBERS}, from_start, NULL); /* the world reports */
}

/* `names` are terminated strings, end to end, and `numbers` holds a time and three components for each. */
void EXPORT(player_set_cues)(mote_player *player, int count, const char *names, const double *numbers) {
    mote_cue *cues = take_memory((size_t)count, sizeof *cues);
    if (!cues) return;
    for (int i = 0; i < count; i++, names += strlen(names) + 1, numbers += 4) {
        cues[i] = (mote_cue){numbers[0], {names, {(float)numbers[1], (float)numbers[2], (float)numbers[3]}}};
    }
    mote_error error;
    if (mote_player_set_cues(player, cues, count, &error) != MOTE_OK) report_problem(NULL, &error);
    free(cues);
}

/* The world comes first, as in every call that can warn. It reports its own failures. */
void EXPORT(player_step_toward)(const mote_world *world, mote_player *player, double time) {
    mote_error error;
    if (mote_player_step_toward(player, time, &error) == MOTE_OK) return;
    if (strcmp(error.message, mote_world_error(world)->message) != 0) report_problem(NULL, &error);
}

double EXPORT(player_time)(const mote_player *player) {
    return mote_player_time(player);
}

void EXPORT(player_instance)(const mote_player *player) {
    put_id(NULL, mote_player_instance(player, 0));
}

void EXPORT(player_position)(const mote_player *player) {
    double position[3];
    mote_player_position(player, position);
    put_place(NULL, position);
}

void EXPORT(sheet_map)(const char *name, const char *image, int columns, int rows, int cell_width, int cell_height,
                       double duration, bool premultiplied) {
    mote_sheet_layout sheet = {name, image, columns, rows, cell_width, cell_height, duration, premultiplied};
    size_t size = mote_sheet_map(&sheet, NULL, 0);
    if (!size) {
        report_failure("a sheet needs cells, a size and a duration above 0, and is at most 16,384 pixels each way");
        return;
    }
    char *text = take_memory(size + 1, 1);
    if (text) put_text(NULL, text, mote_sheet_map(&sheet, text, size + 1));
    free(text);
}
