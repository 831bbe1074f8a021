project:
  type: default

filters: [no-font.lua]
