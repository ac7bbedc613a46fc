#include "stage.h"

#include "messages.h"
#include "solo.h"

#include <stdlib.h>

static bool take_parameters(stage *self) {
    const word_list *typed = &self->given->parameters;
    self->cues = allocate((size_t)typed->count, sizeof *self->cues);
    mote_parameter *initial = allocate((size_t)typed->count, sizeof *initial);
    self->play.parameters = initial;
    if (!self->cues || !initial) return false;

    const mote_node *prewarm = mote_document_find(self->source.document, "prewarm");
    bool starts_at_zero = !prewarm || (prewarm->type == MOTE_NODE_NUMBER && prewarm->number == 0);
    for (int i = 0; i < typed->count; i++) {
        mote_cue cue;
        if (!resolve_parameter(typed->items[i], self->source.effect, &cue)) {
            mote_fail(&self->source.error, MOTE_ERROR_ARGUMENT, "--param %s does not fit the effect", typed->items[i]);
            return false;
        }
        if (cue.time == 0 && starts_at_zero) cue.time = -1;
        if (cue.time < 0) initial[self->play.parameter_count++] = cue.parameter;
        insert_cue(self->cues, &self->cue_count, cue);
    }
    return true;
}

static bool complete_preview(stage *self) {
    const options *given = self->given;
    mote_preview *preview = &self->preview;
    *preview = *mote_effect_preview(self->source.effect);
    if (has_option(given, TIME) || has_option(given, DURATION)) { /* a camera that is chosen must serve this long */
        preview->has_time = true;
        preview->time = given->time + given->duration;
    }
    float aspect = (float)given->size[0] / (float)given->size[1];
    mote_preview_options choices = {.aspect = aspect, .play = &self->play};
    if (mote_preview_complete(preview, self->source.effect, &choices, &self->source.error) != MOTE_OK) {
        return complain_of(&self->source.error);
    }
    preview->camera.aspect = aspect;
    if (has_option(given, TIME)) preview->time = given->time;
    if (has_option(given, DURATION)) preview->duration = given->duration;

    memcpy(self->background.colors, preview->background, sizeof preview->background);
    if (has_option(given, BACKGROUND)) self->background = given->background;
    return true;
}

/* The camera has been chosen for the whole effect, so that its layers line up. */
static bool take_solo(stage *self) {
    if (!self->given->solos.count) return true;
    self->whole = self->source.effect;
    self->source.effect = NULL;
    return apply_solo(&self->source, self->whole);
}

bool stage_open(stage *self, const options *given) {
    *self = (stage){.given = given, .fps = given->fps, .play = {.seed = given->seed, .fixed_seed = true}};
    self->play.simulate = (mote_simulate)given->simulate;
    if (!source_open(&self->source, given->operands.items[0], given)) return false;
    if (!take_parameters(self) || !complete_preview(self) || !take_solo(self)) return false;
    self->pool = mote_pool_create(given->threads, NULL, &self->source.error);
    if (!self->pool) return complain_of(&self->source.error);
    self->jobs = mote_pool_jobs(self->pool);
    return true;
}

void stage_close(stage *self) {
    mote_pool_destroy(self->pool);
    free(self->cues);
    free((void *)self->play.parameters);
    source_close(&self->source);
    mote_effect_release(self->whole);
    *self = (stage){0};
}

picture_style stage_style(const stage *self) {
    const options *given = self->given;
    return (picture_style){given->size[0],
                           given->size[1],
                           self->background,
                           (alpha_mode)given->alpha,
                           .supersampling = given->supersampling,
                           .finish = self->preview.finish,
                           .pass = (mote_pass)given->pass};
}

bool stage_open_darkroom(const stage *self, darkroom *room, const picture_style *style, renderer *drawing) {
    return darkroom_open(room, style, drawing, &(mote_finisher_options){self->given->simd, self->jobs});
}

bool stage_allows_output(const stage *self, const char *path) {
    return !source_reads(&self->source, path) ||
           complain("%s is part of the effect, and would be overwritten; choose another name for the output", path);
}

output *stage_open_output(const stage *self, const char *path) {
    return stage_allows_output(self, path) ? output_open(path, OUTPUT_REPLACE) : NULL;
}
