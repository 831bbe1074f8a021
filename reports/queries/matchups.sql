-- Every matchup. A player is placed by how it does beside the others in the games that it played.
WITH gaps AS (
    SELECT
        *,
        win_rate - avg(win_rate) OVER (PARTITION BY length, defendant) AS over_strategies,
        win_rate - avg(win_rate) OVER (PARTITION BY length, strategy) AS over_defendants,
        max(win_rate) FILTER (defendant = 'uniform') OVER (PARTITION BY length, strategy) AS evenly
    FROM shown_matchups
),

guessers AS (
    SELECT strategy, row_number() OVER (ORDER BY round(avg(over_strategies), 9) DESC, strategy) AS place
    FROM gaps
    GROUP BY strategy
),

choosers AS (
    SELECT
        defendant,
        row_number() OVER (ORDER BY round(avg(over_defendants), 9) DESC, defendant) AS defendant_place
    FROM gaps
    GROUP BY defendant
)

SELECT
    length, strategy, defendant, win_rate, ci_low, ci_high, mean_misses, method, place, defendant_place,
    dense_rank() OVER (PARTITION BY length ORDER BY round(evenly, 9) DESC, place) AS place_at_length,
    length IN (FROM lively_lengths) AS lively
FROM gaps JOIN guessers USING (strategy) JOIN choosers USING (defendant)
ORDER BY length, place, defendant_place
