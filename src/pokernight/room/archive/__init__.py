"""The parts of the database that outlast a night. `Store` owns the connection and the schema."""
