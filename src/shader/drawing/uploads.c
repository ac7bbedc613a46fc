/* Textures and meshes in the form that a GPU holds them. */
#include "geometry/mipmaps.h"
#include "geometry/sheets.h"
#include "mote/pipeline.h"

#include <string.h>

/* Texels from the start of one cell to the next. */
static size_t cell_texels(const sheet_layout *sheet, int level) {
    return (size_t)level_side(sheet->width, level) * (size_t)level_side(sheet->pitch, level);
}

static size_t level_texels(const sheet_layout *sheet, int level) {
    return cell_texels(sheet, level) * (size_t)sheet->stacked * (size_t)sheet->layers;
}

static level_image cell_image(const sheet_layout *sheet, uint32_t *texels, int level, int cell) {
    return (level_image){texels + (size_t)cell * cell_texels(sheet, level), level_side(sheet->width, level),
                         level_side(sheet->height, level)};
}

/* A driver's own mipmaps round upward at every level, which visibly brightens a cloud of faint specks. */
static void write_levels(const mote_texture *texture, const sheet_layout *sheet, uint32_t *texels) {
    for (int cell = 0; cell < sheet->cells; cell++) premultiply_cell(texture, cell, cell_image(sheet, texels, 0, cell));
    for (int level = 0; level < sheet->last_level; level++) {
        uint32_t *next = texels + level_texels(sheet, level);
        for (int cell = 0; cell < sheet->cells; cell++) {
            shrink_level(cell_image(sheet, texels, level, cell), cell_image(sheet, next, level + 1, cell));
        }
        texels = next;
    }
}

mote_texture_array mote_texture_to_array(const mote_texture *texture, int most_layers, void *texels) {
    if (!texture) return (mote_texture_array){0};
    sheet_layout sheet = lay_out_sheet(texture, most_layers);
    mote_texture_array array = {sheet.width, sheet.pitch * sheet.stacked, sheet.layers, sheet.last_level + 1};
    for (int level = 0; level < array.levels; level++) array.bytes += level_texels(&sheet, level) * sizeof(uint32_t);
    if (!texels) return array;
    if (sheet.stacked > 1) memset(texels, 0, array.bytes); /* for the gaps between cells */
    write_levels(texture, &sheet, texels);
    return array;
}

void mote_mesh_both_sides(const mote_mesh *mesh, uint32_t *indices) {
    size_t count = mesh && indices ? (size_t)mesh->index_count : 0;
    for (size_t i = 0; i < count; i++) indices[count - 1 - i] = indices[count + i] = mesh->indices[i];
}
