-- Words of one length that every stored strategy without dice loses, the most used first.
WITH fixed AS (
    FROM word_results
    WHERE
        wordlist = $wordlist AND secrets = wordlist AND length = $length AND lives = $lives AND NOT stale
        AND (split_part(strategy, ':', 1) IN $one_tree OR starts_with(strategy, 'expected-win'))
)

SELECT word AS example
FROM fixed JOIN words USING (wordlist, word)
GROUP BY word, usage
HAVING max(win_rate) = 0 AND bool_or(strategy = 'frequency')
ORDER BY usage DESC, word
LIMIT 10
