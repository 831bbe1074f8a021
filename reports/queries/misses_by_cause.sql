-- The mean misses of proportional, by each of three causes. A bar is solid if it has 30 words. A
-- trend is clear if no solid bar goes against it beyond the noise, and the ends are three standard errors apart.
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

steps AS (
    SELECT
        *,
        misses - lag(misses) OVER bar AS step,
        2 * (error + lag(error) OVER bar) AS noise
    FROM bars
    WHERE solid
    WINDOW bar AS (PARTITION BY cause, length ORDER BY amount)
),

trends AS (
    SELECT
        cause,
        length,
        CASE
            WHEN count(*) < 2 THEN 'unknown'
            WHEN abs(sum(step)) <= 3 * (arg_min(error, amount) + arg_max(error, amount)) + 1e-9 THEN 'unclear'
            WHEN sum(step) > 0 AND bool_and(step >= -noise) THEN 'rises'
            WHEN sum(step) < 0 AND bool_and(step <= noise) THEN 'falls'
            ELSE 'unclear'
        END AS trend
    FROM steps
    GROUP BY cause, length
)

SELECT * EXCLUDE (error) FROM bars JOIN trends USING (cause, length)
ORDER BY cause, length, amount
