/* Files on Windows, whose own names are UTF-16. */
#include "base/system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <wchar.h>
#include <windows.h>

static bool widen(const char *path, wchar_t wide[PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_SIZE) > 0;
}

/* Opens a folder too, and follows symbolic links and junctions. */
static HANDLE open_path(const wchar_t *path, DWORD access) {
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static const char *last_failure(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return FILE_IS_MISSING;
    case ERROR_ACCESS_DENIED: return FILE_IS_FORBIDDEN;
    case ERROR_SHARING_VIOLATION: return "another program has locked it";
    default: return FILE_DID_NOT_OPEN;
    }
}

static bool read_open_file(HANDLE file, void *bytes, size_t *size, mote_error *error) {
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &status))
        return refuse_file(error, FILE_IS_IRREGULAR);
    if (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) return refuse_file(error, FILE_IS_A_FOLDER);
    size_t length = status.nFileSizeHigh ? SIZE_MAX : status.nFileSizeLow; /* 4 GiB is past every limit */
    if (!bytes) {
        *size = length;
        return true;
    }
    DWORD got = 0;
    bool whole = length == *size && ReadFile(file, bytes, (DWORD)length, &got, NULL) && got == length;
    return whole || refuse_file(error, FILE_CHANGED);
}

bool mote_system_read(void *user, const char *path, void *bytes, size_t *size, mote_error *error) {
    (void)user;
    wchar_t wide[PATH_SIZE];
    if (!widen(path, wide)) return refuse_file(error, "its name is too long, or is not UTF-8");
    HANDLE file = open_path(wide, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) return refuse_file(error, last_failure());
    bool done = read_open_file(file, bytes, size, error);
    CloseHandle(file);
    return done;
}

/* Opens the longest start of an absolute path that exists, and says how long that is. It fails at a link that leads
 * nowhere, so that such a link gets the same answer as one that leads out of the asset root. */
static HANDLE open_existing_start(const wchar_t *path, size_t *length) {
    wchar_t start[PATH_SIZE];
    *length = wcslen(path);
    for (;;) {
        wmemcpy(start, path, *length);
        start[*length] = 0;
        if (*length == 2) wmemcpy(start + 2, L"\\", 2); /* "C:" alone is that drive's working folder */
        HANDLE file = open_path(start, 0);
        if (file != INVALID_HANDLE_VALUE || GetFileAttributesW(start) != INVALID_FILE_ATTRIBUTES) return file;
        do {
            if (--*length < 2) return INVALID_HANDLE_VALUE;
        } while (path[*length] != L'\\');
    }
}

bool mote_system_resolve(const char *path, char resolved[PATH_SIZE]) {
    wchar_t given[PATH_SIZE], absolute[PATH_SIZE], real[PATH_SIZE];
    size_t length = widen(path, given) ? GetFullPathNameW(given, PATH_SIZE, absolute, NULL) : 0;
    if (length == 0 || length >= PATH_SIZE) return false;
    HANDLE start = open_existing_start(absolute, &length);
    if (start == INVALID_HANDLE_VALUE) return false;
    const wchar_t *missing = absolute + length;
    length = GetFinalPathNameByHandleW(start, real, PATH_SIZE, FILE_NAME_NORMALIZED);
    CloseHandle(start);
    if (length == 0 || length + wcslen(missing) >= PATH_SIZE) return false;
    if (*missing && real[length - 1] == L'\\') length--;
    wmemcpy(real + length, missing, wcslen(missing) + 1);
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, real, -1, resolved, PATH_SIZE, NULL, NULL) > 0;
}

#endif
