name: Ammo
