"""The room over HTTP: who may come in, the pages, and each table's socket."""
