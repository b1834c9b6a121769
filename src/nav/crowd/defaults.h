// The defaults that trp_agent_options and the Agent component share, as members of an initialiser. They are Unity's.
#ifndef TRPI_NAV_CROWD_DEFAULTS_H
#define TRPI_NAV_CROWD_DEFAULTS_H

#define TRPI_AGENT_DEFAULTS                                                                                            \
    .speed = 3.5f, .acceleration = 8, .turning_speed = 2 * TRP_PI / 3, .radius = 0.5f, .priority = 50, .braking = true

#endif
