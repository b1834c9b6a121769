// troupe save show: prints a save for people to read.
#include "commands.h"
#include "troupe/save_file.h"

static int show(const command *self, int count, char **arguments) {
    if (count != 1 || arguments[0][0] == '-') {
        return fail_usage(self, "name one save");
    }
    trp_error error;
    return trp_save_print(arguments[0], stdout, NULL, &error) ? STATUS_OK : fail_with(&error);
}

const command save_show_command = {
    .name = "save show",
    .arguments = "FILE",
    .summary = "Prints a save as YAML.",
    .run = show,
};
