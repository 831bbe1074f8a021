-- Boards on which the likeliest letter is a mistake, the smallest first.
SELECT
    pattern,
    missed,
    lives - length(missed) AS lives_left,
    words AS example,
    -- A phrase holds spaces too, so the words are cut apart by their length.
    list_transform(range(0, len(words), length + 1), lambda i: words[i + 1:i + length]) AS candidates,
    greedy_letter,
    greedy_wins,
    best_letter,
    best_wins
FROM greedy_traps
WHERE wordlist = $wordlist AND lives = $lives
ORDER BY len(candidates), length DESC
