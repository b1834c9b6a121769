#include "collider_props.h"

#include <stdio.h>

void (*ear_hook)(const trp_self *self, const trp_contact *contact, bool entering);

static void hear(const trp_self *self, const trp_contact *contact, const char *kind, bool entering) {
    static const char *const REASONS[] = {"", ":disabled", ":destroyed"};
    Ear *ear = self->data;
    ear->last = *contact;
    ++*(entering ? &ear->enters : &ear->exits);
    char descendant[64] = "";
    if (!trp_same(contact->object, self->object)) {
        snprintf(descendant, sizeof descendant, "(%s)", trp_object_name(self->world, contact->object));
    }
    note("%s%s%s%c%s%s", kind, name_of(self), descendant, entering ? '+' : '-',
         trp_object_name(self->world, contact->other), entering ? "" : REASONS[contact->reason]);
    if (ear_hook) {
        ear_hook(self, contact, entering);
    }
}

static void trigger_enter(const trp_self *self, const trp_contact *contact) {
    hear(self, contact, "", true);
}

static void trigger_exit(const trp_self *self, const trp_contact *contact) {
    hear(self, contact, "", false);
}

static void collision_enter(const trp_self *self, const trp_contact *contact) {
    hear(self, contact, "!", true);
}

static void collision_exit(const trp_self *self, const trp_contact *contact) {
    hear(self, contact, "!", false);
}

static void stay(const trp_self *self, const trp_contact *contact) {
    Ear *ear = self->data;
    ear->stays++;
    ear->last = *contact;
}

TRP_COMPONENT(Ear,
    .fields = TRP_FIELDS(TRP_FIELD(Ear, enters), TRP_FIELD(Ear, stays), TRP_FIELD(Ear, exits),
                         TRP_FIELD(Ear, last, .layout = TRP_LAYOUT(trp_contact))),
    .trigger_enter = trigger_enter, .trigger_stay = stay, .trigger_exit = trigger_exit,
    .collision_enter = collision_enter, .collision_stay = stay, .collision_exit = collision_exit);

trp_object make_solid(const char *name, trp_vec3 position, trp_collider collider) {
    trp_object object = trp_create(world, name, TRP_NO_OBJECT);
    trp_set_position(world, object, position);
    trp_component_add(world, object, TRP_TYPE(trp_collider), &collider);
    return object;
}

trp_object make_box(const char *name, trp_vec3 position, trp_vec3 size) {
    return make_solid(name, position, (trp_collider){.shape = TRP_BOX, .size = size});
}

trp_object make_ball(const char *name, trp_vec3 position) {
    return make_solid(name, position, (trp_collider){.shape = TRP_SPHERE, .radius = 0.5f});
}

trp_object make_zone(const char *name, trp_vec3 position) {
    trp_object zone = make_solid(name, position, (trp_collider){.shape = TRP_BOX, .size = {2, 2, 2}, .trigger = true});
    trp_add(world, zone, Ear);
    return zone;
}

trp_object make_ground(void) {
    return make_box("ground", (trp_vec3){0, -0.5f, 0}, (trp_vec3){200, 1, 200});
}

trp_object make_walker(trp_vec3 feet) {
    trp_collider capsule = {.shape = TRP_CAPSULE, .center.y = 0.9f, .radius = 0.4f, .height = 1.8f};
    trp_object walker = make_solid("walker", feet, capsule);
    trp_add(world, walker, trp_body);
    return walker;
}

trp_object make_level(const char *name, trp_triangles triangles) {
    trp_asset mesh = trp_mesh_add(world, name, triangles, NULL, NULL);
    return make_solid(name, (trp_vec3){0}, (trp_collider){.shape = TRP_MESH, .mesh = mesh, .scenery = true});
}
