"""The SQLite database: its file, its tables, and the queries on them."""
