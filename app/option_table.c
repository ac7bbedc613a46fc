#include "option_table.h"

#include "mote/raster.h"
#include "parameters.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_text(const option_row *row, const char *text, void *member) {
    (void)row;
    *(const char **)member = text;
    return *text != '\0';
}

static bool read_number(const option_row *row, const char *text, void *member) {
    char *end;
    double value = *(double *)member = strtod(text, &end);
    return end != text && !*end && value >= row->least && value <= row->most;
}

/* Digits up to one of the `endings`, or to the text's end if there are none. Returns what follows, or NULL. */
static const char *scan_whole(const option_row *row, const char *text, const char *endings, double *value) {
    size_t digits = strspn(text, "0123456789");
    *value = 0;
    for (size_t i = 0; i < digits; i++) *value = *value * 10 + (text[i] - '0');
    bool ended = *endings ? text[digits] && strchr(endings, text[digits]) : !text[digits];
    return digits && ended && *value >= row->least && *value <= row->most ? text + digits + 1 : NULL;
}

/* Into an int or a uint32_t, which store what they have in common alike. */
static bool read_whole(const option_row *row, const char *text, void *member) {
    double value;
    if (!scan_whole(row, text, "", &value)) return false;
    *(uint32_t *)member = (uint32_t)value;
    return true;
}

static bool read_pair(const option_row *row, const char *text, const char *separators, int pair[2]) {
    double first;
    text = scan_whole(row, text, separators, &first);
    if (text) pair[0] = (int)first;
    return text && read_whole(row, text, &pair[1]);
}

static bool read_size(const option_row *row, const char *text, void *member) {
    return read_pair(row, text, "xX", member);
}

static bool read_range(const option_row *row, const char *text, void *member) {
    int *range = member;
    return read_pair(row, text, ":", range) && range[0] < range[1];
}

/* The choices are the words of the value's name, as "cpu|gl". */
static bool read_choice(const option_row *row, const char *text, void *member) {
    const char *choice = row->value;
    for (int index = 0;; index++) {
        size_t length = strcspn(choice, "|");
        *(int *)member = index;
        if (strlen(text) == length && !strncasecmp(text, choice, length)) return true;
        if (!choice[length]) return false;
        choice += length + 1;
    }
}

static bool read_backdrop(const option_row *row, const char *text, void *member) {
    (void)row;
    backdrop *background = member;
    *background = (backdrop){.transparent = !strcasecmp(text, "transparent")};
    return background->transparent ||
           (mote_color_parse(text, background->colors[0]) && mote_color_parse(text, background->colors[1]));
}

static bool read_into_list(const option_row *row, const char *text, void *member) {
    word_list *list = member;
    return read_text(row, text, &list->items[list->count++]);
}

static bool read_edit(const option_row *row, const char *text, void *member) {
    const char *equals = strchr(text, '=');
    return read_into_list(row, text, member) && equals && equals > text && equals[1];
}

static bool read_parameter(const option_row *row, const char *text, void *member) {
    typed_parameter parameter;
    return read_edit(row, text, member) && parse_parameter(text, &parameter);
}

#define INTO(reader, name) .read = (reader), .member = offsetof(options, name)

const option_row option_table[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"--output", "-o", "PATH", "Where to write.", INTO(read_text, output), .wanted = "a path"},
    [OPTION_TIME] = {"--time", NULL, "T",
                     "The moment of a still or a dump, or the start of a clip, in seconds from the end of any prewarm. "
                     "Default: the preview's; 0 for a clip.",
                     INTO(read_number, time), 0, MAX_SECONDS, "seconds, from 0 to 10000000"},
    [OPTION_FPS] = {"--fps", NULL, "F",
                    "Time advances in steps of 1/F, the last one shortened to end on T. Default: 60; 30 for a clip.",
                    INTO(read_number, fps), 0.001, 100000, "frames a second, from 0.001 to 100000"},
    [OPTION_SEED] = {"--seed", NULL, "N", "Chooses the random numbers. Default: 0.", INTO(read_whole, seed), 0,
                     UINT32_MAX, "a whole number from 0 to 4294967295"},
    [OPTION_PARAM] = {"--param", NULL, "NAME=VALUE[@T]",
                      "Sets a parameter to a number, [x,y,z] or a colour, from the start or at time T. May repeat.",
                      INTO(read_parameter, parameters),
                      .wanted = "NAME=VALUE or NAME=VALUE@SECONDS, as wind=5, 'push=[0,1,0]@2' or 'glow=#ff8800'"},
    [OPTION_SET] =
        {"--set", NULL, "PATH=VALUE",
         "Changes a value of the effect without editing its file, as emitters.flakes.emit.rate=900. A step of the path "
         "is a key, an index from 0, or an emitter's name. VALUE is JSON5, or plain text for a string. "
         "May repeat.",
         INTO(read_edit, edits), .wanted = "PATH=VALUE, as emitters.flakes.emit.rate=900"},
    [OPTION_ENDLESS] = {"--endless", NULL, NULL, "Makes emitters that would stop after their duration go on for ever."},
    [OPTION_SOLO] = {"--solo", NULL, "NAME", "Draws or dumps only this emitter. The others still play. May repeat.",
                     INTO(read_into_list, solos), .wanted = "an emitter's name"},
    [OPTION_SIZE] = {"--size", NULL, "WxH",
                     "The size of the picture in pixels, which also sets the camera's aspect. Default: 1280x720.",
                     INTO(read_size, size), 1, MOTE_RASTER_MAX_SIDE, "WIDTHxHEIGHT, each from 1 to 16384, as 640x360"},
    [OPTION_THREADS] = {"--threads", NULL, "N", "How many threads play and draw. Default: one for each core.",
                        INTO(read_whole, threads), 1, 256, "a whole number from 1 to 256"},
    [OPTION_ASSET_ROOT] = {"--asset-root", NULL, "FOLDER",
                           "Where textures and meshes may lie. Default: the effect's own folder.",
                           INTO(read_text, asset_root), .wanted = "a folder"},
    [OPTION_DURATION] = {"--duration", NULL, "D",
                         "The seconds that a clip or sheet covers; a clip has round(D * F) frames. "
                         "Default: the preview's.",
                         INTO(read_number, duration), 0.001, MAX_SECONDS, "seconds, from 0.001 to 10000000"},
    [OPTION_BACKGROUND] = {"--background", NULL, "COLOR", "'#rrggbb', '#rgb' or transparent. Default: the preview's.",
                           INTO(read_backdrop, background), .wanted = "'#rrggbb', '#rgb' or transparent"},
    [OPTION_ALPHA] = {"--alpha", NULL, "straight|premultiplied",
                      "How a transparent picture is stored. Straight keeps added light visible, and is exact over "
                      "black. Premultiplied is exact over any backdrop. Default: straight.",
                      INTO(read_choice, alpha), .wanted = "straight or premultiplied"},
    [OPTION_PASS] =
        {"--pass", NULL, "color|normal|motion|depth",
         "What the picture holds. normal, motion and depth are data: they have no background, and their alpha says how much of a pixel is covered. Default: color.",
         INTO(read_choice, pass), .wanted = "color, normal, motion or depth"},
    [OPTION_SUPERSAMPLE] = {"--supersample", NULL, "N",
                            "Draws N by N samples for each pixel, and takes their mean. Default: 1.",
                            INTO(read_whole, supersampling), 1, 16, "a whole number from 1 to 16"},
    [OPTION_SHEET] = {"--sheet", NULL, "CxR",
                      "A sprite sheet of C columns and R rows of frames, spread evenly over the duration. "
                      "Each cell is --size.",
                      INTO(read_size, sheet), 1, MOTE_RASTER_MAX_SIDE, "COLUMNSxROWS, each from 1 to 16384, as 8x4"},
    [OPTION_FIT] =
        {"--fit", NULL, NULL,
         "Moves the camera, without turning it, until all that can be seen of the frames is inside the picture and fills it. "
         "A sheet does this by itself when the preview has no camera."},
    [OPTION_LOOP] = {"--loop", NULL, NULL,
                     "Makes a clip or sheet repeat without a seam: the births of one duration are repeated for ever. "
                     "What cannot repeat exactly is cross-faded, with a warning."},
    [OPTION_FRAME_RANGE] =
        {"--frames", NULL, "A:B",
         "Writes only the frames from A up to, but not including, B. They are the same as in the whole clip.",
         INTO(read_range, frame_range), 0, INT32_MAX, "A:B, whole numbers with A below B, as 0:100"},
    [OPTION_SIMULATE] =
        {"--simulate", NULL, "cpu|gpu|auto",
         "Where the particles are simulated. With gpu, OpenGL renders, and the command fails if the GPU cannot play the effect. auto uses the GPU for a large effect, but not with the CPU renderer. Default: cpu.",
         INTO(read_choice, simulate), .wanted = "cpu, gpu or auto"},
    [OPTION_RENDERER] = {"--renderer", NULL, "cpu|gl", "What draws. OpenGL needs no window. Default: cpu.",
                         INTO(read_choice, renderer), .wanted = "cpu or gl"},
    [OPTION_FRAME_COUNT] = {"--frames", NULL, "N", "How many frames to time. Default: 600.",
                            INTO(read_whole, frame_count), 1, INT32_MAX, "a whole number above 0"},
    [OPTION_RASTER] = {"--raster", NULL, NULL, "Times the CPU renderer instead, as ms_per_frame."},
    [OPTION_JSON] = {"--json", NULL, NULL, "Prints one JSON object."},
    [OPTION_LANGUAGE] = {"--language", NULL, "glsl|glsl-es|vulkan|wgsl",
                         "For OpenGL 3.3, for OpenGL ES 3.0 and WebGL 2, for Vulkan, or for WebGPU.",
                         INTO(read_choice, language), .wanted = "glsl, glsl-es, vulkan or wgsl"},
    [OPTION_LINEAR] = {"--linear", NULL, NULL, "The shaders write linear light, for an sRGB or floating-point target."},
};
