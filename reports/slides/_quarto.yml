project:
  type: default

engine: markdown

format:
  revealjs:
    theme: [default, slides.scss]
    embed-resources: true
    html-math-method: mathml
    slide-number: true
    width: 1280
    height: 720
    auto-stretch: false
    transition: none
    header-includes: <link rel="icon" href="data:,">
