-- Each word's misses under the strategies that use no dice and take no notice of the lives left.
SELECT length, strategy, word, mean_misses::INTEGER AS misses
FROM word_results
WHERE
    wordlist = $wordlist AND secrets = wordlist AND lives = $lives AND NOT stale
    AND strategy IN $one_tree
