project:
  type: website

# The links name finished pages, so that one page can be rendered without the others.
website:
  title: Hangman
  search: false
  navbar:
    collapse-below: xl
    left:
      - { text: Findings, href: index.html }
      - { text: Play, href: play.html }
      - { text: First guess, href: first-guess.html }
      - { text: Information, href: information.html }
      - { text: Tournament, href: tournament.html }
      - { text: Hard words, href: hard-words.html }
      - { text: Equilibrium, href: equilibrium.html }
      - { text: Demon, href: demon.html }
      - { text: Methods, href: methods.html }
    right:
      - { text: Slides, href: slides.html }
      - { text: PDF, href: hangman.pdf }
      - { text: All reports, href: ../index.html }

engine: markdown

format:
  html:
    theme: theme.scss
    include-in-header: head.html
    # With these two, a page opens from disk and asks nothing of the network.
    embed-resources: true
    html-math-method: mathml
    html-table-processing: none
    toc: true
    toc-depth: 2
    anchor-sections: false
    code-copy: false
    grid:
      sidebar-width: 0px
      body-width: 800px
