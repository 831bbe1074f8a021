-- The largest sets of words that differ in one letter, and so cost a guess each to tell apart.
WITH held AS MATERIALIZED (
    SELECT length, word, replace(word, letter, '_') AS template
    FROM (
        SELECT length, word, unnest(list_distinct(string_split(nullif(translate(word, opening, ''), ''), ''))) AS letter
        FROM words
        WHERE wordlist = coalesce(getvariable('wordlist'), 'american')
            AND is_among(length, coalesce(getvariable('length')::VARCHAR, length::VARCHAR))
    )
),

largest AS (
    SELECT length, template, count(*) AS words
    FROM held
    GROUP BY length, template
    HAVING count(*) > 1
    QUALIFY row_number() OVER (PARTITION BY length ORDER BY count(*) DESC, template) <= 3
)

SELECT length, template, words, string_agg(word, ' ' ORDER BY word) AS members
FROM largest JOIN held USING (length, template)
GROUP BY length, template, words
ORDER BY length, words DESC, template
