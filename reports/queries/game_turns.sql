-- One stored game, with the largest classes of each guess and the class that the answer kept.
WITH turns AS (
    SELECT turn, strategy, word AS secret, pattern AS shown, missed AS wrong, candidates, letter, answer
    FROM example_games
    WHERE wordlist = $wordlist AND lives = $lives AND length = $length AND defendant = $defendant
),

classes AS (
    SELECT
        turn,
        array_to_string(
            list_transform(string_split(word, ''), lambda c: if(contains(shown || letter, c), c, '_')), ''
        ) AS board,
        count(*) AS size,
        list(word ORDER BY usage DESC, word)[:4] AS examples,
        row_number() OVER (PARTITION BY turn ORDER BY size DESC, board) AS place
    FROM turns, LATERAL candidates($wordlist, turns.shown, turns.wrong)
    GROUP BY turn, board
)

SELECT
    turns.*,
    if(answer = shown, 'miss', 'hit') AS outcome,
    any_value(size) FILTER (board = answer) AS remaining,
    remaining < max(size) AS passed_over,
    count(*) AS ways,
    list({'board': board, 'size': size, 'examples': examples} ORDER BY place)
        FILTER (place <= 5 OR board = answer) AS classes
FROM turns JOIN classes USING (turn)
GROUP BY turn, strategy, secret, shown, wrong, candidates, letter, answer
ORDER BY turn
