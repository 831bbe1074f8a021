CREATE TABLE player_files (
    player VARCHAR NOT NULL,
    path VARCHAR NOT NULL
);

COMMENT ON TABLE player_files IS 'Where users'' own players were last loaded from.';
COMMENT ON COLUMN player_files.player IS 'The player, as named in matchups.';
COMMENT ON COLUMN player_files.path IS 'Absolute path of its Python file or, for a function, <python> and its checksum.';
