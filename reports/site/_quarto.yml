project:
  type: default
  output-dir: _site

title: Hangman
engine: markdown

# The bodies alone. pipeline/reporting/navigation.py cuts them apart and puts each in parts/page.html.
format:
  html:
    template: body.html
    minimal: true
    theme: none
    html-math-method: mathml
    html-table-processing: none
    section-divs: true
