project:
  type: default
