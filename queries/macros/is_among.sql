-- A parameter may be one number or a list of them.
CREATE OR REPLACE MACRO is_among(number, asked) AS
    list_contains(regexp_extract_all(asked::VARCHAR, '[0-9]+'), number::VARCHAR);

COMMENT ON MACRO is_among IS 'Whether a number is the one asked for, or in the list asked for.';
