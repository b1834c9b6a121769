initial: Grounded
on:
  jump: {do: press}
  release.jump: {do: Jump.held = false}
states:
  Grounded:
    enter: feel_the_ground
    update: feel_the_ground
    when:
      may_jump: Rising
      not Body.grounded: Falling
  Rising:
    enter: take_off
    animator: rising
    when:
      not Jump.held: {to: Falling, do: cut_the_rise}
      Body.velocity.y <= 0: Hovering
  Hovering:
    enter: [Body.gravity = 0, Body.velocity.y = 0]
    exit: Body.gravity = Jump.gravity
    animator: hovering
    after:
      Jump.hover_seconds: Falling
  Falling:
    animator: falling
    when:
      may_jump: Rising
      Body.grounded and Body.velocity.y <= 0: {to: Grounded, do: raise_dust}
