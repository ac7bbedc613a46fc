/* Which of a page's paths come near a body. In a scene of many bodies, trying each body against each path would be most
 * of the work. So the box round all the paths is cut into slabs along x and along z, and each slab has sets of lanes.
 */
#ifndef MOTE_KERNELS_PATH_INDEX_H
#define MOTE_KERNELS_PATH_INDEX_H

#include "kernels/shapes.h"
#include "scene/scene.h"

#define mote_finish_index WIDE_NAME(mote_finish_index)
#define mote_index_path WIDE_NAME(mote_index_path)
#define mote_lanes_near WIDE_NAME(mote_lanes_near)

/* With no more than FEW_BODIES, it is quicker to try them all. */
enum { FEW_BODIES = 6, SLABS = 32, LANE_WORDS = PAGE / 64 };

typedef struct {
    size_t lanes;
    unsigned wanted[PAGE / WIDTH];
    float low[3][PAGE], high[3][PAGE]; /* round each path */
    float least[3], most[3], density[3];
    uint64_t begun[2][SLABS][LANE_WORDS];   /* the paths that begin in a slab or before it, along x and z */
    uint64_t unended[2][SLABS][LANE_WORDS]; /* and those that end in it or after it */
} path_index;

/* Set `lanes` to 0, add each vector of paths in turn, and finish. A path that `rises` goes up for ever. */
void mote_index_path(path_index *index, const wide_path *path, unsigned wanted, bool rises);
void mote_finish_index(path_index *index);

/* Finds the paths whose boxes meet the body's. Returns how many there are. */
int mote_lanes_near(const path_index *index, const body *b, lane_set *near);

#endif
