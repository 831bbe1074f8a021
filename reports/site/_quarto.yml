project:
  type: default
  output-dir: _site

engine: markdown
metadata-files: [links.yml] # The navigation bar, which build.py writes.

format:
  html:
    template: page.html
    minimal: true
    theme: none
    html-math-method: mathml
    html-table-processing: none
    section-divs: true
    toc: true
    toc-depth: 2
