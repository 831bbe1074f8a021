-- A largest family at each length that has one.
SELECT length, template, family, list(word ORDER BY word)[:10] AS examples
FROM word_families
WHERE family > 1 AND length(replace(template, '_', '')) > 0
GROUP BY length, template, family
QUALIFY 1 = row_number() OVER (PARTITION BY length ORDER BY family DESC, template)
ORDER BY length
