-- Boards on which the likeliest letter is a mistake, the smallest first.
SELECT
    pattern,
    missed,
    lives - length(missed) AS lives_left,
    string_split(words, ' ') AS candidates,
    greedy_letter,
    greedy_wins,
    best_letter,
    best_wins
FROM greedy_traps
WHERE wordlist = $wordlist AND lives = $lives
ORDER BY len(candidates), length DESC
