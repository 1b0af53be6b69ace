"""Fictional postings for saved searches to find."""

import json
from datetime import timedelta
from uuid import uuid4

from job_assets.core import clock


def job(id_, title, company="Teapot Works", days_ago=1, **more):
    return {
        "id": id_,
        "title": title,
        "company": company,
        "location": "Berlin, Germany",
        "description": f"{company} needs a {title} who starts early, keeps the kitchen tidy and likes to teach others.",
        "published_at": str(clock.now().date() - timedelta(days_ago)),
        "url": f"https://jobs.example/{id_}",
        **more,
    }


def load(warehouse, *jobs):
    assert warehouse.load(warehouse.file(f"{uuid4().hex}.json", json.dumps(jobs)), as_of=clock.now()) == []


def watch(warehouse, *arguments):
    result = warehouse.run("watch", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def new(warehouse, *arguments):
    return [(row["watch"], row["title"]) for row in json.loads(watch(warehouse, "new", "--format", "json", *arguments))]
