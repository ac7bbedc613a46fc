/* Looking through the machine's folders, for formats that name their files by something other than a path. */
#ifndef MOTE_IMPORT_FOLDERS_H
#define MOTE_IMPORT_FOLDERS_H

#include <stdbool.h>

/* Hears one name in a folder. False stops the listing. */
typedef bool mote_entry_listener(void *user, const char *name, bool is_folder);

/* Paths are UTF-8. A link is never told as a folder, and a folder that cannot be read is empty. */
void mote_list_folder(const char *folder, mote_entry_listener *hear, void *user);

#endif
