-- Every matchup. A strategy's place follows its mean win rate.
WITH places AS (
    SELECT strategy, row_number() OVER (ORDER BY round(avg(win_rate), 9) DESC, strategy) AS place
    FROM shown_matchups
    GROUP BY strategy
)

SELECT length, strategy, defendant, win_rate, ci_low, ci_high, mean_misses, method, place
FROM shown_matchups JOIN places USING (strategy)
ORDER BY length, place, defendant
