-- The board that each letter leaves for each word of a toy list.
SELECT letter, word, regexp_replace(word, '[^' || letter || ']', '_', 'g') AS pattern
FROM
    (SELECT unnest(string_split($toy, ' ')) AS word),
    (SELECT DISTINCT unnest(string_split(replace($toy, ' ', ''), '')) AS letter)
