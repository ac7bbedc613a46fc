/* A terrain is a height map or a set of triangles, laid out for finding what a short path meets. It is a few numbers
 * and one flat array with no pointers in it, so a GPU can read it as it is.
 *
 * - Heights fill the square from -1/2 to 1/2 in x and z, row by row from -z. They are written end to end, and finishing
 *   the terrain moves the rows `row_words` apart.
 * - Triangles are nine numbers each, and neighbours in space are neighbours in the array. Over them stands a tree of
 *   boxes. Box k of node n holds triangle 16n + k on level 0, and all of node 16n + k of the level below elsewhere.
 * - A short path need not walk that tree from its root. A square grid over x and z holds the *entrances*: for each
 * cell, the lowest node that holds every triangle in that cell or in the next along x, z or both.
 * - Both have a roof: a pyramid of square grids over x and z. A cell holds a height that nothing reaches above, in that
 *   cell or in the next along x, z or both. So one read shows that a path is clear, at a level whose cells are as long
 *   as the path. In the level with a side of s, row z starts (s + z) * (s + ROOF_PADDING) words into the roof. */
#ifndef MOTE_SCENE_TERRAIN_H
#define MOTE_SCENE_TERRAIN_H

#include "mote/base.h"

enum {
    BRANCHES = 16,
    NODE_WORDS = 6 * BRANCHES, /* the least x of each box, then the least y and z, then the greatest */
    TRIANGLE_WORDS = 9,
    ROOF_PADDING = 16, /* so that its rows do not compete for the same cache sets */
    MAX_TREE_LEVELS = 6,
    ENTRANCE_LEVELS = 8, /* an entrance is its node times this, plus its level */
    MAX_TRIANGLES = 1 << 23,
    MAX_HEIGHTS_SIDE = 16384
};

_Static_assert(ENTRANCE_LEVELS >= MAX_TREE_LEVELS, "an entrance has room for any level");

/* No coordinate is larger, so that products of two fit a float. */
#define LARGEST_COORDINATE 1e15F

typedef struct terrain {
    float *words; /* the heights or the triangles come first */
    size_t word_count;
    int sides[3]; /* of the heights, as those of a grid; 0 for triangles */
    int row_words;
    int triangle_count;
    int level_count, levels[MAX_TREE_LEVELS]; /* where each level of the tree starts; the last has one node */
    int entrances, entrance_side;             /* where they start; a side of 0 if there are none */
    int roof, roof_side;                      /* where it starts, and the side of its finest level */
    float roof_density[3];                    /* cells of that level for each unit of x and z */
    float low[3], high[3];                    /* all that is solid lies within these */
    float reach[3];                           /* and its surface is no farther than this from zero */

    /* Of heights: the greatest rise from one to the next along x or z, and the most that two such rises differ. */
    float rise, bend;
} terrain;

/* Each gives a terrain that lacks only its words. Point it at `word_count` of them, write the heights or the triangles
 * there, and finish it. */
terrain mote_plan_heights(int columns, int rows);
terrain mote_plan_triangles(int count);

/* Returns false if memory runs out. The time that it takes grows as n log n. */
bool mote_finish_terrain(terrain *made, const mote_allocator *allocator);

/* Whether each number is within LARGEST_COORDINATE of zero. */
bool mote_are_coordinates(const float *numbers, size_t count);

/* Cells of the entrances for each unit of x or z. */
static inline float entrance_density(const terrain *of, int axis) {
    return of->roof_density[axis] * ((float)of->entrance_side / (float)of->roof_side);
}

/* For terrain.c: tree.c sorts the triangles and builds their tree, and the others have a file each. */
bool mote_build_tree(terrain *made, const mote_allocator *allocator);
void mote_find_entrances(const terrain *made);
void mote_build_roof(terrain *made);

#endif
