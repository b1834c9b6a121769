// One run of a game from the command line.
#ifndef TRPI_HOST_RUN_H
#define TRPI_HOST_RUN_H

#include "host/session.h"
#include "troupe/loading.h"

// The options that every game has. main.c says what each does.
typedef struct trpi_settings {
    bool headless;
    bool bot;
    uint64_t seed;
    uint32_t threads;
    int64_t ticks; // -1 if it was not given.
    bool json;
    char screenshot[TRP_MAX_PATH_BYTES];
    char assets[TRP_MAX_PATH_BYTES];
    bool check;
    bool help;
} trpi_settings;

typedef struct trpi_run {
    trpi_settings settings;
    trp_session *session;
    trp_clock *clock;
    trp_controls *controls; // NULL unless a person plays.
    trp_view *view;
    uint64_t cue_cursor;
    uint64_t ticks_timed;
    double tick_seconds;
} trpi_run;

// Plays until the settings or the player say to stop.
bool trpi_run_play(trpi_run *run, trp_error *error);

// Prints the result to standard output, for people or as JSON.
bool trpi_run_print_result(const trpi_run *run, trp_error *error);

#endif
