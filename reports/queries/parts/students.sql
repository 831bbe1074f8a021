-- Students' players, which belong on their class's leaderboard alone.
SELECT strategy FROM grades WHERE strategy NOTNULL
UNION
SELECT player FROM player_files
WHERE path IN (SELECT path FROM player_files WHERE graded_in NOTNULL)
