/* A world in which a stage's effect plays: along the preview's path, with each --param applied on time. */
#ifndef MOTE_APP_PLAYER_H
#define MOTE_APP_PLAYER_H

#include "stage.h"

/* One playing of the effect. */
typedef struct {
    mote_instance instance;
    double start; /* on the player's clock */
    int next_change, next_waypoint;
    bool stopped;
} performance;

typedef struct {
    const stage *stage;
    mote_world *world;      /* has the preview's camera until the caller sets another */
    mote_instance instance; /* the first performance's */
    double time;

    double period; /* 0 unless it repeats */
    mote_effect *repeated;
    long repeats;
    performance *performances;
    int performance_count, performance_room;
} player;

/* Starts at time 0. The stage must outlast the player. Close it even if this fails. */
bool player_open(player *self, const stage *shown);

/* The same, but stops `first` after one period, and then does likewise in every period with `repeated`, if that is
 * not NULL. Both must outlast the player. */
bool player_open_repeating(player *self, const stage *shown, mote_effect *first, mote_effect *repeated, double period);

void player_close(player *self);

/* Plays on to `time` in steps of 1 / fps, the last one shortened. To go back, open the player again. */
bool player_advance(player *self, double time);

#endif
