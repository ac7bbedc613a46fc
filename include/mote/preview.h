/* How to show an effect by itself: for tools, not for games. */
#ifndef MOTE_PREVIEW_H
#define MOTE_PREVIEW_H

#include "finish.h"
#include "instance.h"
#include "light.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_waypoint {
    double time, position[3];
} mote_waypoint;

typedef struct mote_preview {
    bool has_camera, has_time, has_duration;
    mote_camera camera;        /* y up; its aspect is left 0 */
    double time;               /* the moment for a still */
    double duration;           /* the length of a clip */
    float background[2][3];    /* the colours at the top and the bottom */
    const mote_waypoint *path; /* in order of time; the effect owns it */
    int path_count;

    /* The effect owns these too. One that was compiled for a pass other than colour has no fog and no finish. */
    const mote_mesh *scene;        /* or NULL */
    const mote_lighting *lighting; /* NULL for daylight with no fog */
    const mote_finish *finish;     /* NULL unless it is to be drawn in linear light */
    uint64_t reserved[1];
} mote_preview;

/* What the file's `preview` says. The effect owns it. */
MOTE_API const mote_preview *mote_effect_preview(const mote_effect *effect);

typedef struct mote_preview_options {
    float aspect;                  /* of the picture to frame for, width / height; 16 / 9 */
    const mote_play_options *play; /* the seed and parameters to play with; its transform is ignored */
    mote_allocator allocator;
    uint64_t reserved[4];
} mote_preview_options;

/* Chooses whichever of the camera, time and duration `preview` lacks, and sets their flags. Start from a copy of
 * mote_effect_preview. It plays the effect along the path in a world of its own, for a bounded amount of work, and
 * gives the same answer on every machine. The camera holds all but stray particles; the time is one at which many show;
 * the duration is the effect's own if that ends soon. A failure leaves `preview` as it was. */
MOTE_API mote_status mote_preview_complete(mote_preview *preview, mote_effect *effect,
                                           const mote_preview_options *options, mote_error *error);

/* A player shows an effect at any moment: it moves the instance along the preview's path, and changes its parameters
 * on cue. It gives its world the preview's light, fog and scene. It takes fixed steps, so a moment has the same
 * particles however it was reached.
 *
 *     mote_player *player = mote_player_create(world, effect, NULL, &error);
 *     mote_player_set_camera(player, &preview.camera, true, &error);
 *     while (mote_player_time(player) != time) {
 *         if (mote_player_step_toward(player, time, &error) != MOTE_OK) break;
 *     }
 *     const mote_frame *frame = mote_world_draw(world, NULL);
 */
typedef struct mote_player mote_player;

/* The preview's scene is the first batch of each of the world's frames, and has this layer. */
#define MOTE_PREVIEW_SCENE_LAYER INT32_MIN

typedef struct mote_player_options {
    uint32_t seed;
    double fps; /* steps a second; 60 */

    /* For a clip, whose frames should fall on whole steps. A step ends at `clip_start`, and from there each frame is
     * cut into equal steps of at most 1 / fps. */
    double clip_start;
    double clip_fps; /* fps */

    /* The most memory for snapshots. With none, the player starts again to go back, or to go on from a moment that
     * lies between two steps. */
    size_t history_bytes;

    /* For a loop. If `period` is above 0, each instance is stopped when it has played that long. */
    double period;
    mote_effect *repeated; /* unless NULL, an instance of this starts at the end of every period */

    mote_allocator allocator; /* kept */

    mote_simulate simulate; /* on the GPU, it has no snapshots */
    uint32_t unused;
    uint64_t reserved[3];
} mote_player_options;

/* The world and the effects must last while the player is used. Only the player may step the world or play in it.
 * Returns NULL on failure. */
MOTE_API mote_player *mote_player_create(mote_world *world, mote_effect *effect, const mote_player_options *options,
                                         mote_error *error);

/* Leaves the world as it is, with its instances. NULL is ignored. */
MOTE_API void mote_player_destroy(mote_player *player);

/* Sets the world's camera. Weather follows it from now on or, with `from_start`, as if it had always been there. */
MOTE_API mote_status mote_player_set_camera(mote_player *player, const mote_camera *camera, bool from_start,
                                            mote_error *error);

/* A change of a parameter. */
typedef struct mote_cue {
    double time; /* negative for a value that holds before any birth, those of a prewarm included */
    mote_parameter parameter;
} mote_cue;

/* Replaces all the cues with a copy of these, which are in order of time. */
MOTE_API mote_status mote_player_set_cues(mote_player *player, const mote_cue *cues, int count, mote_error *error);

/* Goes on from the present with an edited effect, as mote_world_reload does, and no longer needs the old one. The cues
 * of parameters that have gone are dropped. Going back plays the edited effect from its start, and so does a reload
 * between two steps, or one that fails. */
MOTE_API mote_status mote_player_reload(mote_player *player, mote_effect *edited, mote_error *error);

/* Does one step's work toward `time`, which may lie behind. Call it until mote_player_time gives `time`. */
MOTE_API mote_status mote_player_step_toward(mote_player *player, double time, mote_error *error);

/* The moment that the world shows. It is -1 before the first step, and when a new camera or cue has changed the past.
 */
MOTE_API double mote_player_time(const mote_player *player);

/* The instances that are playing, oldest first; 0 beyond the last. Only a loop has more than one. */
MOTE_API mote_instance mote_player_instance(const mote_player *player, int index);

/* The point of the preview's path at the player's time. */
MOTE_API void mote_player_position(const mote_player *player, double position[3]);

/* A sprite sheet, whose cells run row by row from the top left. */
typedef struct mote_sheet_layout {
    const char *name;  /* of the animation; its frames are NAME-0000.png and so on */
    const char *image; /* the sheet's file name, without a folder */
    int columns, rows;
    int cell_width, cell_height;
    double duration; /* of all the cells together, in seconds */
    bool premultiplied;
    uint64_t reserved[4];
} mote_sheet_layout;

/* Writes the sheet's map, in TexturePacker's JSON hash form, as snprintf would: it returns the length that the whole
 * text needs, and terminates what fits in `capacity`. It returns 0 unless the names are given, the numbers are above 0
 * and the sheet is at most 16,384 pixels each way. */
MOTE_API size_t mote_sheet_map(const mote_sheet_layout *sheet, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
