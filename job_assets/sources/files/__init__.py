"""Archives and exports of postings."""
