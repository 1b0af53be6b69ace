"""Full-text search over the openings: `query` asks, `searcher` answers with `results`, `indexing` keeps up."""
