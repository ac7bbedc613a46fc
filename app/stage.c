#include "stage.h"

#include "messages.h"

#include <stdlib.h>

static bool take_parameters(stage *self) {
    const word_list *typed = &self->given->parameters;
    self->cues = allocate((size_t)typed->count, sizeof *self->cues);
    if (!self->cues) return false;

    const mote_node *prewarm = mote_document_find(self->source.document, "prewarm");
    bool starts_at_zero = !prewarm || (prewarm->type == MOTE_NODE_NUMBER && prewarm->number == 0);
    for (int i = 0; i < typed->count; i++) {
        mote_cue cue;
        if (!resolve_parameter(typed->items[i], self->source.effect, &cue)) {
            mote_fail(&self->source.error, MOTE_ERROR_ARGUMENT, "--param %s does not fit the effect", typed->items[i]);
            return false;
        }
        if (cue.time == 0 && starts_at_zero) cue.time = -1;
        insert_cue(self->cues, &self->cue_count, cue);
    }
    return true;
}

static bool choose_what_is_open(stage *self, float aspect) {
    mote_parameter *initial = allocate((size_t)self->cue_count, sizeof *initial);
    if (!initial) return false;
    int count = 0;
    for (; count < self->cue_count && self->cues[count].time < 0; count++) initial[count] = self->cues[count].parameter;
    mote_play_options play = {.parameters = initial, .parameter_count = count, .seed = self->given->seed};
    mote_preview_options choices = {.aspect = aspect, .play = &play};
    mote_status status = mote_preview_complete(&self->preview, self->source.effect, &choices, &self->source.error);
    free(initial);
    return status == MOTE_OK || complain_of(&self->source.error);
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
    if (!choose_what_is_open(self, aspect)) return false;
    preview->camera.aspect = aspect;
    if (has_option(given, TIME)) preview->time = given->time;
    if (has_option(given, DURATION)) preview->duration = given->duration;

    memcpy(self->background.colors, preview->background, sizeof preview->background);
    if (has_option(given, BACKGROUND)) self->background = given->background;
    return true;
}

bool stage_open(stage *self, const options *given) {
    *self = (stage){.given = given, .fps = given->fps};
    if (!source_open(&self->source, given->operands.items[0], given)) return false;
    if (!take_parameters(self) || !complete_preview(self)) return false;
    self->pool = mote_pool_create(given->threads, NULL, &self->source.error);
    if (!self->pool) return complain_of(&self->source.error);
    self->jobs = mote_pool_jobs(self->pool);
    return true;
}

void stage_close(stage *self) {
    mote_pool_destroy(self->pool);
    free(self->cues);
    source_close(&self->source);
    *self = (stage){0};
}
