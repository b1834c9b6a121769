#include "racket.h"

TRP_STRUCT(Racket,
    .fields = TRP_FIELDS(TRP_FIELD(Racket, radius, .min = TRP_SOME(0)),
                         TRP_FIELD(Racket, sound, .holds = &trp_sound_kind),
                         TRP_FIELD(Racket, ripple, .holds = &trp_prefab_kind)));

void racket_make(trp_world *world, trp_object source, const Racket *racket) {
    trp_vec3 point = trp_vec3_flat(trp_position(world, source));
    trp_play_sound(world, source, racket->sound);
    trp_spawn(world, racket->ripple, &(trp_spawn_options){point, .scale = {racket->radius, 1, racket->radius}});
    trp_make_noise(world, &(trp_noise){point, racket->radius, source});
}
