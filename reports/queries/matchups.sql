-- Every matchup. Each side's players are placed by the prosecution's mean win rate.
WITH guessers AS (
    SELECT strategy, row_number() OVER (ORDER BY round(avg(win_rate), 9) DESC, strategy) AS place
    FROM shown_matchups
    GROUP BY strategy
),

choosers AS (
    SELECT
        defendant,
        row_number() OVER (ORDER BY round(avg(win_rate), 9) DESC, defendant) AS defendant_place
    FROM shown_matchups
    GROUP BY defendant
)

SELECT
    length, strategy, defendant, win_rate, ci_low, ci_high, mean_misses, method,
    place, defendant_place, length IN (FROM lively_lengths) AS lively
FROM shown_matchups JOIN guessers USING (strategy) JOIN choosers USING (defendant)
ORDER BY length, place, defendant_place
