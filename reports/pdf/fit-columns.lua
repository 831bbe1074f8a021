-- Pandoc gives the columns of a table with long lines equal widths. Let Typst fit them instead.
function Table(element)
  element.colspecs = element.colspecs:map(function(column) return { column[1] } end)
  return element
end
