-- The letters to call at each length until one hits: each the commonest once the others missed.
WITH RECURSIVE held AS (
    SELECT
        length,
        nullif(translate(word, opening, ''), '') AS hidden,
        unnest(list_distinct(string_split(hidden, ''))) AS letter
    FROM words
    WHERE wordlist = coalesce(getvariable('wordlist'), 'american')
        AND is_among(length, coalesce(getvariable('length')::VARCHAR, length::VARCHAR))
),

calls AS (
    SELECT DISTINCT length, '' AS called FROM held
    UNION ALL
    SELECT length, called || first(letter ORDER BY holders DESC, letter)
    FROM (
        SELECT length, called, letter, count(*) AS holders
        FROM calls JOIN held USING (length)
        WHERE NOT list_has_any(string_split(hidden, ''), string_split(called, ''))
        GROUP BY ALL
    )
    GROUP BY length, called
)

SELECT length, max(called) AS calling_order
FROM calls
GROUP BY length
ORDER BY length
