// What the host needs to know to run the game.
#include "game.h"

#include "arena.h"
#include "bot.h"
#include "gate.h"
#include "gun.h"
#include "hud.h"
#include "pickups.h"
#include "player.h"
#include "score.h"
#include "waves.h"
#include "zombie.h"

TRP_STRUCT(Options,
    .fields = TRP_FIELDS(TRP_FIELD(Options, level, .heading = "FILE",
                                   .help = "Plays on the level in an OBJ or glTF file"),
                         TRP_FIELD(Options, horde, .min = TRP_SOME(1), .max = TRP_SOME(1000000),
                                   .help = "Keeps this many zombies after a player who cannot die")));

TRP_STRUCT(Figures,
    .fields = TRP_FIELDS(TRP_FIELD(Figures, wave), TRP_FIELD(Figures, score), TRP_FIELD(Figures, kills),
                         TRP_FIELD(Figures, health), TRP_FIELD(Figures, zombies), TRP_FIELD(Figures, bites)));

static bool set_up(trp_world *world, const void *given, trp_error *error) {
    const Options *options = given;
    trp_asset round = trp_load(world, options->horde ? "horde.scene.yaml" : "round.scene.yaml", error);
    bool built = round.id && (options->level[0] ? arena_load_level(world, options->level, error)
                              : options->horde  ? arena_make_field(world, options->horde, error)
                                                : arena_load_stage(world, error));
    if (!built || !trp_scene_load(world, round)) {
        return false;
    }
    if (options->horde) {
        trp_singleton(world, Horde)->size = options->horde;
    }
    return true;
}

static void count(const trp_world *world, void *figures) {
    const Tally *tally = trp_singleton(world, Tally);
    *(Figures *)figures = (Figures){
        .wave = tally->highest_wave,
        .score = tally->points,
        .kills = tally->kills,
        .health = trp_singleton(world, PlayerHealth)->health.current,
        .zombies = trp_singleton(world, Score)->zombies,
        .bites = tally->bites,
    };
}

const trp_game zombies_game = {
    .name = "zombies",
    .about = "Survive wave after wave. WASD moves, the mouse aims and fires, R reloads.",
    .assets = "../share/troupe/zombies",
    .types = TRP_TYPES(Arena, Gate, Gun, Horde, Pickup, Player, PlayerHealth, Score, Supplies, Tally, Waves, Zombie,
                       ZombieHealth),
    .layers = "zombies.layers.yaml",
    .input_map = "zombies.input.yaml",
    .options = TRP_LAYOUT(Options),
    .set_up = set_up,
    .bot = bot_play,
    .bot_memory = TRP_LAYOUT(Bot),
    .hud = hud_draw,
    .crosshair = true,
    .count = count,
    .figures = TRP_LAYOUT(Figures),
};
