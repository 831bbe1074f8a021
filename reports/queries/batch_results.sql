-- One batch's matchups, over all its lengths.
SELECT *, {'method': method, 'low': ci_low, 'high': ci_high} AS confidence
FROM batch_totals
WHERE batch = $batch
ORDER BY secrets, lives, defendant, win_rate DESC, strategy
