"""From a file to checked rows: what a source declares, and the steps that every source shares."""
