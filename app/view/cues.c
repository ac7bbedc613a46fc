#include "cues.h"

#include "messages.h"

#include <math.h>
#include <stdlib.h>

static bool has_parameter(const mote_effect *effect, const char *name) {
    const mote_parameter_info *parameter;
    for (int i = 0; (parameter = mote_effect_parameter(effect, i)); i++) {
        if (!strcmp(parameter->name, name)) return true;
    }
    return false;
}

static void free_lists(cues *self) {
    free((void *)self->cued.play.parameters);
    free(self->cued.changes);
}

bool cues_apply(cues *self, const stage *loaded) {
    mote_parameter *initial = allocate((size_t)loaded->play.parameter_count + self->count, sizeof *initial);
    parameter_change *changes = allocate((size_t)loaded->change_count + self->count, sizeof *changes);
    if (!initial || !changes) {
        free(initial);
        free(changes);
        return false;
    }
    free_lists(self);
    stage *cued = &self->cued;
    *cued = *loaded;
    cued->play.parameters = memcpy(initial, loaded->play.parameters, loaded->play.parameter_count * sizeof *initial);
    cued->changes = memcpy(changes, loaded->changes, loaded->change_count * sizeof *changes);
    for (int i = 0; i < self->count; i++) {
        const parameter_change *flip = &self->flips[i];
        if (!has_parameter(loaded->source.effect, flip->parameter.name)) continue;
        if (flip->time < 0) {
            initial[cued->play.parameter_count++] = flip->parameter;
        } else {
            stage_add_change(cued, *flip);
        }
    }
    return true;
}

const float *cues_value(const stage *shown, const mote_parameter_info *parameter, double time) {
    const float *value = parameter->value;
    for (int i = 0; i < shown->play.parameter_count; i++) {
        if (!strcmp(shown->play.parameters[i].name, parameter->name)) value = shown->play.parameters[i].value;
    }
    for (int i = 0; i < shown->change_count && shown->changes[i].time <= time; i++) {
        if (!strcmp(shown->changes[i].parameter.name, parameter->name)) value = shown->changes[i].parameter.value;
    }
    return value;
}

static float far_end(const mote_parameter_info *parameter, int i, float value) {
    float least = parameter->min[i], most = parameter->max[i];
    if (isfinite(least) && isfinite(most) && !parameter->is_color) return most - value >= value - least ? most : least;
    float other = parameter->is_color || value == 0 ? 1 - value : 0;
    return fminf(fmaxf(other, least), most);
}

static void forget_after(cues *self, double time) {
    while (self->count && self->flips[self->count - 1].time > time) {
        free((void *)self->flips[--self->count].parameter.name);
    }
}

bool cues_flip(cues *self, const stage *loaded, const mote_parameter_info *parameter, double time) {
    const float *first = cues_value(loaded, parameter, -1), *now = cues_value(&self->cued, parameter, time);
    bool flipped = memcmp(first, now, parameter->components * sizeof *now) != 0;
    parameter_change flip = {.time = time};
    for (int i = 0; i < 3; i++) {
        int component = i % parameter->components;
        flip.parameter.value[i] = flipped ? first[component] : far_end(parameter, component, first[component]);
    }
    forget_after(self, time);
    parameter_change *longer = realloc(self->flips, ((size_t)self->count + 1) * sizeof *longer);
    if (!longer) return complain("out of memory");
    self->flips = longer;
    flip.parameter.name = format_text("%s", parameter->name);
    if (!flip.parameter.name) return false;
    self->flips[self->count++] = flip;
    return cues_apply(self, loaded);
}

void cues_rewind(cues *self, double time) {
    forget_after(self, time);
    for (int i = 0; i < self->count; i++) self->flips[i].time = -1;
}

void cues_free(cues *self) {
    forget_after(self, -INFINITY);
    free(self->flips);
    free_lists(self);
    *self = (cues){0};
}
