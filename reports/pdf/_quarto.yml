project:
  type: default

title: Hangman
subtitle: How to guess, how to choose, and how to cheat
engine: markdown

format:
  typst:
    include-in-header: parts.typ
    papersize: a4
    margin: { x: 2.4cm, y: 2.2cm }
    fontsize: 11pt
    toc: true
    toc-depth: 1
    toc-title: Contents
    filters: [fit-columns.lua]
