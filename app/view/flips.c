#include "flips.h"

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

bool flips_merge(flips *self, const stage *loaded) {
    mote_cue *cues = allocate((size_t)loaded->cue_count + self->count, sizeof *cues);
    free(self->cues);
    self->cues = cues;
    self->cue_count = 0;
    if (!cues) return false;
    for (int i = 0; i < loaded->cue_count; i++) insert_cue(cues, &self->cue_count, loaded->cues[i]);
    for (int i = 0; i < self->count; i++) {
        const mote_cue *flip = &self->items[i];
        if (has_parameter(loaded->source.effect, flip->parameter.name)) insert_cue(cues, &self->cue_count, *flip);
    }
    return true;
}

static const float *value_at(const mote_cue *cues, int count, const mote_parameter_info *parameter, double time) {
    const float *value = parameter->value;
    for (int i = 0; i < count && cues[i].time <= time; i++) {
        if (!strcmp(cues[i].parameter.name, parameter->name)) value = cues[i].parameter.value;
    }
    return value;
}

const float *flips_value(const flips *self, const mote_parameter_info *parameter, double time) {
    return value_at(self->cues, self->cue_count, parameter, time);
}

static float far_end(const mote_parameter_info *parameter, int i, float value) {
    float least = parameter->min[i], most = parameter->max[i];
    if (isfinite(least) && isfinite(most) && !parameter->is_color) return most - value >= value - least ? most : least;
    float other = parameter->is_color || value == 0 ? 1 - value : 0;
    return fminf(fmaxf(other, least), most);
}

static void forget_after(flips *self, double time) {
    while (self->count && self->items[self->count - 1].time > time) {
        free((void *)self->items[--self->count].parameter.name);
    }
}

bool flips_add(flips *self, const stage *loaded, const mote_parameter_info *parameter, double time) {
    const float *first = value_at(loaded->cues, loaded->cue_count, parameter, -1);
    const float *now = flips_value(self, parameter, time);
    bool flipped = memcmp(first, now, parameter->components * sizeof *now) != 0;
    mote_cue flip = {.time = time};
    for (int i = 0; i < 3; i++) {
        int component = i % parameter->components;
        flip.parameter.value[i] = flipped ? first[component] : far_end(parameter, component, first[component]);
    }
    forget_after(self, time);
    mote_cue *longer = realloc(self->items, ((size_t)self->count + 1) * sizeof *longer);
    if (!longer) return complain("out of memory");
    self->items = longer;
    flip.parameter.name = format_text("%s", parameter->name);
    if (!flip.parameter.name) return false;
    self->items[self->count++] = flip;
    return true;
}

void flips_rewind(flips *self, double time) {
    forget_after(self, time);
    for (int i = 0; i < self->count; i++) self->items[i].time = -1;
}

void flips_free(flips *self) {
    forget_after(self, -INFINITY);
    free(self->items);
    free(self->cues);
    *self = (flips){0};
}
