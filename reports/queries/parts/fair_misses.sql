-- Each word's mean misses under proportional, which draws its letters and so breaks no ties.
SELECT length, word, mean_misses AS misses, win_rate, method, samples
FROM word_results
WHERE
    wordlist = $wordlist AND secrets = wordlist AND lives = $lives AND NOT stale
    AND strategy = 'proportional'
QUALIFY 1 = rank() OVER (PARTITION BY length ORDER BY seed = $seed DESC, samples DESC, seed)
