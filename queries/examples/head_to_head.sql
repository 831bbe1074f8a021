-- Two strategies on the words that both played, by length and in all. Parameters: a, b, lives, secrets. Needs simulate.
WITH sides (side, strategy) AS (
    VALUES ('a', coalesce(getvariable('a'), 'frequency')), ('b', coalesce(getvariable('b'), 'entropy'))
),

played AS (
    FROM word_results JOIN sides USING (strategy)
    WHERE wordlist = coalesce(getvariable('wordlist'), 'american')
        AND secrets = coalesce(getvariable('secrets'), wordlist)
        AND is_among(length, coalesce(getvariable('length')::VARCHAR, length::VARCHAR))
        AND is_among(lives, coalesce(getvariable('lives')::VARCHAR, '6'))
),

-- Of several samples, the largest counts.
chosen AS (
    FROM (SELECT DISTINCT side, wordlist, secrets, strategy, lives, length, method, seed, samples, stale FROM played)
    QUALIFY row_number() OVER (PARTITION BY side, lives, length ORDER BY stale, method, samples DESC, seed) = 1
),

-- A round's games share their dice, so the words' own rates cannot give the interval. The matchup has it.
margins AS (
    SELECT
        c.*,
        CASE WHEN c.method = 'exact' THEN 0 ELSE m.win_rate - m.ci_low END AS below,
        CASE WHEN c.method = 'exact' THEN 0 ELSE m.ci_high - m.win_rate END AS above
    FROM chosen AS c
    LEFT JOIN matchups AS m
        ON (m.wordlist, m.secrets, m.strategy, m.lives, m.length, m.seed, m.samples, m.stale, m.defendant)
            = (c.wordlist, c.secrets, c.strategy, c.lives, c.length, c.seed, c.samples, c.stale, 'uniform')
        AND c.method = 'sampled' AND m.method = 'sampled'
),

results AS (
    SELECT
        p.*,
        coalesce(below, error(
            p.strategy || ' is sampled, and its interval comes from its games against uniform.'
            || ' Run the same hangman simulate with --defendant uniform.'
        )) AS below,
        above
    FROM played AS p JOIN margins AS m USING (side, lives, length)
    WHERE (p.seed, p.samples) IS NOT DISTINCT FROM (m.seed, m.samples)
),

gaps AS (
    SELECT
        length,
        count(*) AS words,
        round(sum(a.win_rate * (1 - b.win_rate)), 6) AS only_a,
        round(sum(b.win_rate * (1 - a.win_rate)), 6) AS only_b,
        avg(a.win_rate - b.win_rate) AS win_gap,
        win_gap - avg(a.below + b.above) AS ci_low,
        win_gap + avg(a.above + b.below) AS ci_high,
        avg(a.mean_misses - b.mean_misses) AS miss_gap,
        max(greatest(a.method, b.method)) AS method,
        bool_or(a.stale OR b.stale) AS stale,
        lives
    FROM results AS a JOIN results AS b USING (lives, length, word)
    WHERE a.side = 'a' AND b.side = 'b'
    GROUP BY lives, ROLLUP (length)
    UNION ALL BY NAME
    -- This adds no row. It makes a mistyped strategy an error.
    SELECT error(
        'No games of ' || strategy || ' are stored for that list, those lengths and those lives.'
        || ' Play them with hangman simulate.'
    ) AS method
    FROM sides ANTI JOIN played USING (side)
    UNION ALL BY NAME
    SELECT error(
        'The two strategies were never played at the same length with the same lives.'
        || ' Give both to one hangman simulate.'
    ) AS method
    FROM chosen
    HAVING count(DISTINCT side) = 2 AND count(DISTINCT (lives, length)) = count(*)
)

SELECT * REPLACE (coalesce(length::VARCHAR, 'all') AS length)
FROM gaps
ORDER BY lives, gaps.length NULLS LAST
