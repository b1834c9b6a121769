layers:
  - {wave: noise, attack: 0.08, decay: 0.2, low_pass: 500}
  - {wave: noise, delay: 0.3, attack: 0.08, decay: 0.2, low_pass: 600}
  - {wave: noise, delay: 0.6, attack: 0.08, decay: 0.2, low_pass: 700}
