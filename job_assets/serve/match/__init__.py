"""Which jobs fit a person: `cv` gives the text, `reading` a `profile`, and `matcher` the jobs, each with its `fit`."""
