-- Typed letters as the words hold them, as pipeline/game/letters.py has it.
CREATE OR REPLACE MACRO as_stored(typed) AS
nfc_normalize(replace(replace(lower(nfc_normalize(coalesce(typed, ''))), 'i' || chr(775), 'i'), 'ς', 'σ'));

COMMENT ON MACRO as_stored IS 'Typed letters as the words hold them: composed, and in lower case.';
