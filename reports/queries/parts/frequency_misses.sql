-- Each word's misses under frequency.
SELECT length, word, mean_misses::INTEGER AS misses
FROM word_results
WHERE wordlist = $wordlist AND secrets = wordlist AND lives = $lives AND NOT stale AND strategy = 'frequency'
