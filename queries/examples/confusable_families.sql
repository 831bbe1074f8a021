-- The largest sets of words that differ in one letter, and so cost a guess each to tell apart.
WITH held AS (
    SELECT length, word, unnest(list_distinct(string_split(nullif(translate(word, opening, ''), ''), ''))) AS letter
    FROM words
    WHERE wordlist = coalesce(getvariable('wordlist'), 'american')
        AND is_among(length, coalesce(getvariable('length')::VARCHAR, length::VARCHAR))
)

SELECT
    length,
    replace(word, letter, '_') AS template,
    count(*) AS words,
    string_agg(word, ' ' ORDER BY word) AS members
FROM held
GROUP BY length, template
HAVING count(*) > 1
QUALIFY row_number() OVER (PARTITION BY length ORDER BY count(*) DESC, template) <= 3
ORDER BY length, words DESC, template
