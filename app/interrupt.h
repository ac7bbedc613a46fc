/* What Ctrl-C, a hang-up or a `kill` must undo. One thread waits for those signals, undoes all that is listed, and then
 * lets the signal end the process. */
#ifndef MOTE_APP_INTERRUPT_H
#define MOTE_APP_INTERRUPT_H

#include <stdbool.h>

/* Call it before any other thread starts. It also makes a closed pipe and a file size limit plain write errors. */
bool watch_for_interrupts(void);

typedef struct undo {
    void (*run)(void *user);
    void *user;
    struct undo *next;
} undo;

/* An interrupt waits while it is held off, so that making a thing and listing its undo are one act. */
void hold_interrupts(void);
void release_interrupts(void);

/* Call these while interrupts are held. The latest is undone first. */
void undo_add(undo *entry);
void undo_remove(undo *entry);

#endif
