/* The C library's own code calls these, and its versions of them would add 1.3 KB to the player's download. */

#include <stddef.h>

#define KEPT __attribute__((used)) /* lean.sh does not see the library's calls */

/* Each is one instruction, which the library was built without. */
KEPT void *memcpy(void *to, const void *from, size_t size) {
    return __builtin_memcpy(to, from, size);
}

KEPT void *memset(void *to, int byte, size_t size) {
    return __builtin_memset(to, byte, size);
}

/* printf can print the text of an errno, but no format here asks for one. */
KEPT char *strerror(int number) {
    (void)number;
    return "";
}
