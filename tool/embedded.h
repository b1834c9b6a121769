// The files of tool/template, built into the program.
#ifndef TOOL_EMBEDDED_H
#define TOOL_EMBEDDED_H

typedef struct embedded_file {
    const char *name; // Its path under the folder.
    const char *text;
} embedded_file;

// Ends with a file that has no name.
extern const embedded_file template_files[];

#endif
