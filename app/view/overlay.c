#include "overlay.h"

#include <math.h>
#include <stdio.h>

static const uint32_t PANEL = 0x10141CC8, ERROR_PANEL = 0x701820F0, TRACK = 0xFFFFFF40;
static const uint32_t BRIGHT = 0xF2F5FAFF, DIM = 0x9AA5B8FF, ACCENT = 0xFFB454FF;

/* In characters and lines. */
enum { STATUS_COLUMNS = 27, STATUS_ROWS = 5, KEY_COLUMNS = 29, TIME_COLUMNS = 9, MOST_ERROR_ROWS = 6 };
enum { MOST_PARAMETERS = 9 };

static const char *const keys[][2] = {
    {"drag", "orbit"},         {"right drag", "pan"}, {"wheel", "zoom"},
    {"C", "reset camera"},     {"Space", "pause"},    {"Left Right", "step a frame"},
    {"R", "restart"},          {"M", "slow motion"},  {"1-9 click", "flip a parameter"},
    {"N P", "next, previous"}, {"L", "load again"},   {"G", "ground grid"},
    {"S", "screenshot"},       {"O", "hide overlay"}, {"H", "hide these keys"},
    {"U", "CPU or GPU"},       {"Q Esc", "quit"},
};

/* The margin round panels, and the padding inside them. */
static int gap(const viewer *self) {
    return self->canvas.font.advance * 5 / 4;
}

static SDL_Rect panel_of(const viewer *self, int x, int y, int columns, int rows) {
    const font *type = &self->canvas.font;
    return (SDL_Rect){x, y, columns * type->advance + 2 * gap(self), rows * type->line_height + gap(self)};
}

static SDL_Rect row_of(const viewer *self, SDL_Rect panel, int row) {
    int height = self->canvas.font.line_height;
    return (SDL_Rect){panel.x + gap(self), panel.y + gap(self) / 2 + row * height, panel.w - 2 * gap(self), height};
}

/* A label on the left, cut short if it must be, and a value on the right. */
static void write_row(viewer *self, SDL_Rect row, const char *label, uint32_t label_color, const char *value,
                      uint32_t value_color) {
    int advance = self->canvas.font.advance, length = canvas_length(value);
    canvas_text(&self->canvas, row.x, row.y, label, row.w / advance - length - (length > 0), label_color);
    canvas_text(&self->canvas, row.x + row.w - length * advance, row.y, value, length, value_color);
}

static SDL_Rect status_panel(const viewer *self) {
    return panel_of(self, gap(self), gap(self), STATUS_COLUMNS, STATUS_ROWS);
}

static void draw_status(viewer *self) {
    const frame_times *times = &self->times;
    const char *labels[STATUS_ROWS] = {playlist_name(&self->playback), "particles", "step, draw", "frame", "grid"};
    char values[STATUS_ROWS][40] = {[STATUS_ROWS - 1] = "off"};
    snprintf(values[1], sizeof *values, "%d%s", mote_world_stats(self->playback.performance.world).particles,
             playback_why_on_cpu(&self->playback) ? "" : ", GPU");
    snprintf(values[2], sizeof *values, "%.2f, %.2f ms", 1000 * times->step, 1000 * times->draw);
    snprintf(values[3], sizeof *values, "%.1f ms, %.0f fps", 1000 * times->frame, times->frame ? 1 / times->frame : 0);
    if (self->shows_grid) snprintf(values[4], sizeof *values, "every %g", self->grid_spacing);

    SDL_Rect panel = status_panel(self);
    canvas_shape(&self->canvas, panel, CELL_SOLID, PANEL);
    for (int i = 0; i < STATUS_ROWS; i++) {
        write_row(self, row_of(self, panel, i), labels[i], i ? DIM : ACCENT, values[i], BRIGHT);
    }
}

static int parameter_count(const viewer *self) {
    return SDL_min(mote_effect_describe(self->playback.loaded->source.effect)->parameter_count, MOST_PARAMETERS);
}

static SDL_Rect parameter_panel(const viewer *self) {
    SDL_Rect above = status_panel(self);
    return panel_of(self, above.x, above.y + above.h + gap(self), STATUS_COLUMNS, parameter_count(self));
}

int overlay_parameter_at(const viewer *self, SDL_Point point) {
    for (int i = 0; self->shows_overlay && i < parameter_count(self); i++) {
        SDL_Rect row = row_of(self, parameter_panel(self), i);
        if (SDL_PointInRect(&point, &row)) return i;
    }
    return 0;
}

static void draw_parameters(viewer *self) {
    const playback *playing = &self->playback;
    SDL_Rect panel = parameter_panel(self);
    if (parameter_count(self)) canvas_shape(&self->canvas, panel, CELL_SOLID, PANEL);
    for (int i = 0; i < parameter_count(self); i++) {
        const mote_parameter_info *parameter = mote_effect_parameter(playing->loaded->source.effect, i);
        const float *value = flips_value(&playing->flips, parameter, playback_time(playing));
        char label[2 * STATUS_COLUMNS], text[48];
        snprintf(label, sizeof label, "%d %s", i + 1, parameter->name);
        if (parameter->components == 1) {
            snprintf(text, sizeof text, "%g", value[0]);
        } else {
            snprintf(text, sizeof text, "%.3g %.3g %.3g", value[0], value[1], value[2]);
        }
        bool changed = memcmp(value, parameter->value, parameter->components * sizeof *value) != 0;
        write_row(self, row_of(self, panel, i), label, DIM, text, changed ? ACCENT : BRIGHT);
    }
}

static void draw_keys(viewer *self) {
    int rows = self->shows_keys ? (int)SDL_arraysize(keys) : 1;
    SDL_Rect panel = panel_of(self, 0, gap(self), self->shows_keys ? KEY_COLUMNS : 6, rows);
    panel.x = self->window.target.width - gap(self) - panel.w;
    canvas_shape(&self->canvas, panel, CELL_SOLID, PANEL);
    for (int i = 0; i < rows; i++) {
        write_row(self, row_of(self, panel, i), self->shows_keys ? keys[i][0] : "H", BRIGHT,
                  self->shows_keys ? keys[i][1] : "keys", DIM);
    }
}

static SDL_Rect timeline_panel(const viewer *self) {
    SDL_Rect panel = panel_of(self, gap(self), 0, 0, 1);
    panel.w = self->window.target.width - 2 * gap(self);
    panel.y = self->window.target.height - gap(self) - panel.h;
    return panel;
}

SDL_Rect overlay_timeline(const viewer *self) {
    SDL_Rect panel = timeline_panel(self);
    int labels = TIME_COLUMNS * self->canvas.font.advance + 2 * gap(self);
    return (SDL_Rect){panel.x + labels, panel.y, SDL_max(panel.w - 2 * labels, 1), panel.h};
}

static int timeline_x(const viewer *self, double time) {
    SDL_Rect bar = overlay_timeline(self);
    return bar.x + (int)lround(bar.w * fmin(fmax(time / self->playback.length, 0), 1));
}

static void draw_timeline(viewer *self) {
    const playback *playing = &self->playback;
    SDL_Rect panel = timeline_panel(self), bar = overlay_timeline(self);
    char now[24], end[24];
    snprintf(now, sizeof now, "%.2f s", playing->wanted);
    snprintf(end, sizeof end, "%.2f s", playing->length);
    canvas_shape(&self->canvas, panel, CELL_SOLID, PANEL);
    write_row(self, row_of(self, panel, 0), now, BRIGHT, end, DIM);

    int middle = bar.y + bar.h / 2, unit = SDL_max(gap(self) / 5, 1);
    SDL_Rect track = {bar.x, middle - unit, bar.w, 2 * unit};
    canvas_shape(&self->canvas, track, CELL_SOLID, TRACK);
    track.w = timeline_x(self, playback_time(playing)) - bar.x;
    canvas_shape(&self->canvas, track, CELL_SOLID, ACCENT);
    for (int i = 0; i < playing->flips.cue_count; i++) {
        if (playing->flips.cues[i].time < 0) continue;
        SDL_Rect tick = {timeline_x(self, playing->flips.cues[i].time), middle - 3 * unit, unit, 6 * unit};
        canvas_shape(&self->canvas, tick, CELL_SOLID, BRIGHT);
    }
    SDL_Rect knob = {timeline_x(self, playing->wanted) - 4 * unit, middle - 4 * unit, 8 * unit, 8 * unit};
    canvas_shape(&self->canvas, knob, CELL_DISC, BRIGHT);
}

/* How many characters of the text make a line of at most `columns`, ending between words if it can. */
static int line_length(const char *text, int columns, const char **rest) {
    const char *end = text, *space = NULL;
    for (int length = 0; *end && length < columns; length++) {
        do end++;
        while ((*end & 0xC0) == 0x80);
        if (*end == ' ') space = end;
    }
    *rest = *end && space ? space + 1 : end;
    return canvas_length(text) - canvas_length(*rest);
}

/* Draws a paragraph whose panel ends just above `bottom`, and returns where that begins. */
static int draw_message(viewer *self, int bottom, const char *text, uint32_t panel_color) {
    int room = SDL_max((self->window.target.width - 4 * gap(self)) / self->canvas.font.advance, 1);
    int columns = SDL_min(room, canvas_length(text)), rows = 0;
    for (const char *rest = text; *rest && rows < MOST_ERROR_ROWS; rows++) line_length(rest, columns, &rest);

    SDL_Rect panel = panel_of(self, gap(self), 0, columns, rows);
    panel.y = bottom - gap(self) - panel.h;
    canvas_shape(&self->canvas, panel, CELL_SOLID, panel_color);
    for (int i = 0; i < rows; i++) {
        SDL_Rect row = row_of(self, panel, i);
        const char *line = text;
        canvas_text(&self->canvas, row.x, row.y, line, line_length(line, columns, &text), BRIGHT);
    }
    return panel.y;
}

static const char *pace(const viewer *self) {
    if (playback_is_behind(&self->playback)) return "catching up";
    if (self->paused) return "paused";
    if (self->slowness > 1) return self->slowness == 4 ? "1/4 speed" : "1/16 speed";
    return NULL;
}

void overlay_draw(viewer *self) {
    int bottom = self->window.target.height;
    if (self->shows_overlay) {
        draw_status(self);
        draw_parameters(self);
        draw_keys(self);
        draw_timeline(self);
        bottom = timeline_panel(self).y;
        if (pace(self)) bottom = draw_message(self, bottom, pace(self), PANEL);
        if (*self->notice) bottom = draw_message(self, bottom, self->notice, PANEL);
    }
    if (self->playback.failed) draw_message(self, bottom, self->playback.failed->source.error.message, ERROR_PANEL);
    canvas_flush(&self->canvas, &self->window);
}
