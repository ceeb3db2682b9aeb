// Usage: hold_file FILE MARK
// Holds FILE as a spreadsheet would, for as long as MARK, which it makes, is there.

#include <windows.h>

int main(int count, char **names) {
    if (count != 3 ||
        CreateFileA(names[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE)
        return 1;
    CloseHandle(CreateFileA(names[2], GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL));
    while (GetFileAttributesA(names[2]) != INVALID_FILE_ATTRIBUTES) Sleep(100);
    return 0;
}
