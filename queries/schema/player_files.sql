CREATE TABLE player_files (
    player VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    adapter VARCHAR,
    graded_in VARCHAR
);

COMMENT ON TABLE player_files IS 'Where users'' own players were last loaded from.';
COMMENT ON COLUMN player_files.player IS 'The player, as named in matchups.';
COMMENT ON COLUMN player_files.path IS 'Absolute path of its Python file or, for a function, <python> and its checksum.';
COMMENT ON COLUMN player_files.adapter IS 'Absolute path of the adapter that it was graded through.';
COMMENT ON COLUMN player_files.graded_in IS 'For a student''s player, the class that it was last graded in. Reports leave such players out.';
