-- The lengths up to one past the last that is not proven to be always won. All of them, if each is.
SELECT length
FROM list_sizes LEFT JOIN nash_values USING (length)
QUALIFY length <= 1 + coalesce(max(length) FILTER (coalesce(lower, 0) < 1) OVER (), length)
