#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT: the name by which POSIX is asked for fstatat */
#endif

#include "import/folders.h"

#include "base/system.h"

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void mote_list_folder(const char *folder, mote_entry_listener *hear, void *user) {
    char text[PATH_SIZE];
    wchar_t pattern[PATH_SIZE];
    if (snprintf(text, sizeof text, "%s\\*", folder) >= PATH_SIZE) return;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, pattern, PATH_SIZE)) return;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if (search == INVALID_HANDLE_VALUE) return;
    for (bool goes_on = true; goes_on; goes_on = goes_on && FindNextFileW(search, &entry)) {
        DWORD kind = entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, text, PATH_SIZE, NULL, NULL))
            goes_on = hear(user, text, kind == FILE_ATTRIBUTE_DIRECTORY);
    }
    FindClose(search);
}

#elif !defined(__wasm__)

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

void mote_list_folder(const char *folder, mote_entry_listener *hear, void *user) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing */
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        struct stat status;
        if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        if (!hear(user, entry->d_name, S_ISDIR(status.st_mode))) break;
    }
    closedir(listing);
}

#endif
