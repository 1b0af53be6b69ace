"""A simulated job market, whose truth is known because it is drawn here."""

import random
from datetime import date, timedelta
from math import exp

import pandas as pd

from job_assets.operations.demo.world import write_csv

PAY = {"Software Engineer": 120_000, "Accountant": 75_000, "Data Scientist": 130_000, "Registered Nurse": 85_000}
LEVELS = {"": 1, "Senior ": 1.25, "Junior ": 0.8}
CITIES = ("Austin, TX", "Portland, OR", "Portland, ME", "Berlin, Germany", "Stockholm, Sweden")
PYTHON_PREMIUM = 0.2
FIRST_DAY, DAYS = date(2024, 1, 1), 366
_SYLLABLES = [first + second for first in "bdfgklmnprtvz" for second in ("ab", "ek", "il", "om", "uz")]


def _word(draw):
    return "".join(draw.choices(_SYLLABLES, k=3))


def market(seed, per_day=6, first_day=0, employers=150, remote=0.3):
    """As many jobs on each day of 2024. Kubernetes rises, Java falls, and Docker goes with Python."""
    draw = random.Random(seed)
    names = [f"{_word(draw).title()} Works" for _ in range(employers)]
    sizes = [1 / (rank + 10) for rank in range(employers)]
    jobs = []
    for day in (day for day in range(first_day, DAYS) for _ in range(per_day)):
        title, level, has_python = draw.choice([*PAY]), draw.choice([*LEVELS]), draw.random() < 0.5
        chances = {"Python": has_python, "SQL": 0.6, "Docker": 0.7 if has_python else 0.1}
        chances |= {"Kubernetes": 0.8 * day / DAYS, "Java": 0.8 - 0.8 * day / DAYS}
        pay = PAY[title] * LEVELS[level] * (1 + PYTHON_PREMIUM * has_python) * exp(draw.gauss(0, 0.1))
        job = {"id": f"{seed}-{len(jobs)}", "title": level + title, "company": draw.choices(names, sizes)[0]}
        job |= {"location": draw.choice(CITIES), "published_at": FIRST_DAY + timedelta(day)}
        job |= {"pay": round(pay), "states_pay": draw.random() < 0.7, "is_remote": draw.random() < remote}
        job |= {"skills": [skill for skill, chance in chances.items() if draw.random() < chance]}
        jobs.append(job | {"opening_words": " ".join(_word(draw) for _ in range(30)), "is_snippet": False})
    return pd.DataFrame(jobs)


def flood(jobs=500):
    """One employer's well-paid remote Rust jobs in Austin. Half are plain reposts, and half are reworded."""
    reworded = market("flood", per_day=1).head(jobs // 2)
    reworded = reworded.assign(title="Software Engineer", company="Leviathan Staffing", location="Austin, TX")
    reworded = reworded.assign(pay=400_000, states_pay=True, is_remote=True, skills=[["Rust"]] * len(reworded))
    return pd.concat([reworded, reworded.assign(id=reworded.id + "-again")])


def postings_file(path, jobs):
    def text(job):
        needs = f" You must have experience with {', '.join(job.skills)}." if job.skills else ""
        return f"{job.opening_words[:120]}…" if job.is_snippet else f"{job.opening_words}.{needs}"

    rows = (
        {name: getattr(job, name) for name in ("id", "title", "company", "location", "published_at")}
        | {"description": text(job), "salary": f"USD {job.pay} a year" if job.states_pay else ""}
        | {"workplace": "remote" if job.is_remote else "onsite"}
        for job in jobs.itertuples()
    )
    write_csv(path, rows)
    return path
