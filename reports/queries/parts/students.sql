-- The strategies of graded files, which belong on their class's leaderboard alone.
SELECT strategy FROM grades WHERE strategy NOTNULL
UNION
SELECT strategy FROM matchups WHERE batch LIKE 'graded %' AND strategy ILIKE '%.py:%'
