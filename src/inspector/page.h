// The files of page/, which the build turns into C.
#ifndef TRPI_INSPECTOR_PAGE_H
#define TRPI_INSPECTOR_PAGE_H

typedef struct trpi_page_file {
    const char *name;
    const char *text;
} trpi_page_file;

// Ends with one that has no name.
extern const trpi_page_file trpi_page_files[];

#endif
