#include "language/layout.h"

void mote_start_slots(emitter_layout *layout, int count, unsigned writable) {
    layout->slot_count = count;
    layout->made->id_column = FIXED_COLUMNS; /* like those of the slots, a stand-in until the birth is built */
    for (int i = 0; i < count; i++) {
        const attribute *of = mote_attribute_of(i);
        layout->slots[i] = (slot){
            .changes = i <= SLOT_LIFE || (of && (writable >> (of - mote_attributes) & 1)),
            .column = i <= SLOT_LIFE ? i : FIXED_COLUMNS + i,
            .low = of ? of->min : -FLT_MAX,
            .high = of ? of->max : FLT_MAX,
        };
    }
}
