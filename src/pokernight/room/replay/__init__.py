"""Past hands and nights: as records, replays, files, standings and charts."""
