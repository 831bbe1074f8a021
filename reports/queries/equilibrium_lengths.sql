-- The solved lengths, first the best to teach from: one that can be lost, near the lecture's.
SELECT length, [lower, upper] AS value, lower, upper, method, fraction, lower = 1 AS certain
FROM nash_values
ORDER BY upper = 1, certain, abs(length - $length), length
