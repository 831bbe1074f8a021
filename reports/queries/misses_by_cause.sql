-- The mean misses of proportional, by each of three causes. A bar is solid if it has 30 words. A
-- trend is steady if each solid bar continues it, and the ends are three standard errors apart.
WITH likeliest AS (
    SELECT length, list(letter ORDER BY hit_probability DESC, letter)[:5] AS letters
    FROM letter_scores
    WHERE wordlist = $wordlist
    GROUP BY length
),

measured AS (
    SELECT
        length, word, misses, method, usage,
        coalesce(largest, 1) AS family,
        list_unique(string_split(translate(word, opening, ''), '')) AS variety,
        len(list_filter(letters, lambda letter: contains(word, letter))) AS rarity
    FROM fair_misses
    JOIN words USING (length, word)
    JOIN likeliest USING (length)
    LEFT JOIN (SELECT word, max(family) AS largest FROM word_families GROUP BY word) USING (word)
    WHERE wordlist = $wordlist AND word <> opening
),

bars AS (
    SELECT
        cause, length, amount, method,
        stddev(misses) / sqrt(count(*)) AS error,
        avg(misses) AS misses,
        count(*) AS words,
        count(*) >= 30 AS solid,
        min_by(word, (-usage, word), 3) AS examples
    FROM measured UNPIVOT (amount FOR cause IN (family, variety, rarity))
    GROUP BY cause, length, amount, method
),

trends AS (
    SELECT
        cause,
        length,
        (min(step) > 0 OR max(step) < 0)
            AND abs(sum(step)) > 3 * (arg_min(error, amount) + arg_max(error, amount)) AS steady
    FROM (
        SELECT *, misses - lag(misses) OVER (PARTITION BY cause, length ORDER BY amount) AS step
        FROM bars
        WHERE solid
    )
    GROUP BY cause, length
)

SELECT * EXCLUDE (error) FROM bars JOIN trends USING (cause, length)
ORDER BY cause, length, amount
