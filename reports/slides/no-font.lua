-- Quarto would take a second to embed 3 MB of a font that these slides do not use.
function Pandoc()
  local fonts = "slides_files/libs/revealjs/dist/theme/fonts/"
  local sheet = io.open(fonts .. "source-sans-pro/source-sans-pro.css", "w")
  if sheet then
    sheet:close()
  end
end
