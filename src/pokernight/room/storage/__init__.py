"""The database: its file, its tables, and the parts that outlast a night. `Store` joins them."""
