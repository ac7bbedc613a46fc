/* Showing an effect by itself, as the command and the editor do. This is for tools: a game needs none of it. See
 * docs/preview.md. */
#ifndef MOTE_PREVIEW_H
#define MOTE_PREVIEW_H

#include "finish.h"
#include "instance.h"
#include "light.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Where the instance is at one time. */
typedef struct mote_waypoint {
    double time, position[3];
} mote_waypoint;

/* An effect's `preview`. As everywhere in an effect, y is up. */
typedef struct mote_preview {
    bool has_camera, has_time, has_duration; /* whether those members are set */
    mote_camera camera;                      /* its aspect is left 0 */
    double time;                             /* the moment for a still */
    double duration;                         /* the length of a clip */
    float background[2][3];                  /* the colours at the top and the bottom */
    const mote_waypoint *path;               /* in order of time; the effect owns it */
    int path_count;

    /* The effect owns these too. An effect that was compiled for a pass other than colour has no fog and no finish. */
    const mote_mesh *scene;        /* or NULL */
    const mote_lighting *lighting; /* NULL for daylight with no fog */
    const mote_finish *finish;     /* NULL unless it is to be drawn in linear light */
    uint64_t reserved[1];
} mote_preview;

/* What the file's `preview` says. The effect owns it. */
MOTE_API const mote_preview *mote_effect_preview(const mote_effect *effect);

typedef struct mote_preview_options {
    float aspect;                  /* width / height of the picture; default 16 / 9 */
    const mote_play_options *play; /* the seed and parameters to play with; its transform is ignored */
    mote_allocator allocator;
    uint64_t reserved[4];
} mote_preview_options;

/* Chooses the camera, the time and the duration, wherever `preview` has none, and sets their flags. Pass it a copy of
 * mote_effect_preview. A failure leaves `preview` as it was.
 *
 * It plays the effect in a world of its own, for a bounded amount of work, and gives the same answer on every machine.
 * The camera shows all but stray particles. The time is one at which many show. The duration is the effect's own, if
 * that ends soon. */
MOTE_API mote_status mote_preview_complete(mote_preview *preview, mote_effect *effect,
                                           const mote_preview_options *options, mote_error *error);

/* A player shows an effect at any moment, forward or back. It moves the instance along the preview's path, changes
 * parameters at set times, and gives the world the preview's light, fog and scene, all in the world's axes. It takes
 * fixed steps, so a moment has the same particles however it was reached.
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
    mote_simulate simulate; /* on the GPU there are no snapshots, whatever `history_bytes` is */
    double fps;             /* steps a second; default 60 */

    /* For recording a clip: these make each of its frames fall at the end of a step. One step ends at `clip_start`, and
     * from there each frame is cut into equal steps of at most 1 / fps. */
    double clip_start;
    double clip_fps; /* default: `fps` */

    /* The most memory to spend on snapshots, which make it quick to go back. With 0, the player replays from the start
     * to go back, and also to go on from a moment that lies between two steps. */
    size_t history_bytes;

    /* For recording a loop. If `period` is above 0, each instance stops emitting when it has played that long. */
    double period;
    mote_effect *repeated; /* unless NULL, an instance of this starts at the end of every period */

    mote_allocator allocator; /* used until the player is destroyed */
    uint64_t reserved[4];
} mote_player_options;

/* The world and the effects must last while the player is used. Only the player may step the world or play in it.
 * Returns NULL on failure. */
MOTE_API mote_player *mote_player_create(mote_world *world, mote_effect *effect, const mote_player_options *options,
                                         mote_error *error);

/* Leaves the world as it is, with its instances. NULL is ignored. */
MOTE_API void mote_player_destroy(mote_player *player);

/* Sets the world's camera. This matters to the particles only in an effect that follows the camera, such as weather.
 * With `from_start`, that is played again as if the camera had always been there. Otherwise it follows from now on. */
MOTE_API mote_status mote_player_set_camera(mote_player *player, const mote_camera *camera, bool from_start,
                                            mote_error *error);

/* A cue sets a parameter at a time. */
typedef struct mote_cue {
    double time; /* if negative, the value holds from the very start, before any prewarm */
    mote_parameter parameter;
} mote_cue;

/* Replaces all the cues with a copy of these, which are in order of time. */
MOTE_API mote_status mote_player_set_cues(mote_player *player, const mote_cue *cues, int count, mote_error *error);

/* Swaps in an edited effect and keeps the present particles, as mote_world_reload does. The old effect may then be
 * released. Cues for parameters that the edit removed are dropped.
 *
 * The edited effect is instead played from its start when you next go back, or if the player is between two steps, or
 * if this call fails. */
MOTE_API mote_status mote_player_reload(mote_player *player, mote_effect *edited, mote_error *error);

/* Does one step's work toward `time`, which may be earlier than the present. Call it until mote_player_time gives
 * `time`. A tool can stay responsive by spreading those calls over several frames. */
MOTE_API mote_status mote_player_step_toward(mote_player *player, double time, mote_error *error);

/* The moment that the world shows. It is -1 before the first step, and after a change of camera or cues that means the
 * effect must be played again. */
MOTE_API double mote_player_time(const mote_player *player);

/* The instances that are playing, oldest first; 0 beyond the last. Only a loop has more than one. */
MOTE_API mote_instance mote_player_instance(const mote_player *player, int index);

/* Where the preview's path has put the instance at the player's time, in the world's axes. */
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

/* Writes the sheet's map: the JSON that says where each frame lies, in TexturePacker's "hash" form. Like snprintf, it
 * returns the length of the whole text, and writes as much as fits in `capacity`, terminated. It returns 0 unless both
 * names are given, the numbers are above 0, and the sheet is at most 16,384 pixels each way. */
MOTE_API size_t mote_sheet_map(const mote_sheet_layout *sheet, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
