-- The largest family at each length that has one.
SELECT length(template) AS length, template, family, list(word ORDER BY word) AS members
FROM word_families
WHERE family > 1 AND length(replace(template, '_', '')) > 0
GROUP BY template, family
QUALIFY 1 = row_number() OVER (PARTITION BY length(template) ORDER BY family DESC, template)
ORDER BY length
