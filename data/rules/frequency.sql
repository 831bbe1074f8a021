-- The letter that is likeliest to hit. A letter that splits the candidates always has a hit class.
sum(probability) FILTER (hit)
