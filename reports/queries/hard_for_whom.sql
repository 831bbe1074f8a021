-- Three of each strategy's worst words at one length, with what they cost all the others.
WITH costs AS (
    FROM exact_misses
    WHERE length = $length AND strategy IN ('frequency', 'entropy', 'entropy-hit', 'minimax')
),

worst AS (
    SELECT word FROM costs
    WHERE misses > 0
    QUALIFY row_number() OVER (PARTITION BY strategy ORDER BY misses DESC, word) <= 3
)

SELECT
    word AS example,
    max(misses) FILTER (strategy = 'frequency') AS frequency,
    max(misses) FILTER (strategy = 'entropy') AS entropy,
    max(misses) FILTER (strategy = 'entropy-hit') AS entropy_hit,
    max(misses) FILTER (strategy = 'minimax') AS minimax
FROM costs SEMI JOIN worst USING (word)
GROUP BY word
ORDER BY frequency DESC, word
