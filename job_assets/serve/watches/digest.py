"""Sends what is new to the saved searches, by mail and to a webhook. What is not delivered stays new."""

import html
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

import msgspec

from job_assets.core.errors import JobAssetsError
from job_assets.core.webhooks import post
from job_assets.serve.access.settings import public_url
from job_assets.serve.search.results import Posting
from job_assets.serve.watches.channels import WEBHOOK_VARIABLE, Channels, Route
from job_assets.serve.watches.mail import Mailer, MailRefused
from job_assets.serve.watches.news import Look, News, reporting
from job_assets.serve.watches.saved import all_watches
from job_assets.serve.web import wording
from job_assets.serve.web.addresses import outside_url, page_url
from job_assets.storage.lake import Lake

STAYS_NEW = "What was not sent is in the next digest."
# A message that is too large would be refused every time. The rest follow in the next.
MOST_FOR_A_SEARCH, MOST_IN_A_MESSAGE = 200, 2_000
_CHAT_CHARACTERS = 3_500


@dataclass
class Sent:
    """It is logged, so it names no search and no person."""

    searches: int = 0
    messages: int = 0
    openings: int = 0
    waiting: int = 0
    failures: list[str] = field(default_factory=list)  # of a server, which may pass
    warnings: list[str] = field(default_factory=list)  # of one search or its address

    def require_complete(self) -> None:
        if problems := dict.fromkeys([*self.failures, *self.warnings]):
            raise JobAssetsError("\n".join([*problems, STAYS_NEW]))


def send_digests(lake: Lake) -> Sent:
    channels = Channels.of(lake.home)
    if not channels.is_on:
        raise JobAssetsError(f"Digests have no way out. Set JOB_ASSETS_SMTP_URL or {WEBHOOK_VARIABLE}.")
    routes = {watch: route for watch in all_watches(lake) if (route := channels.route(watch))}
    sent = Sent(len(routes))
    if not routes:
        return sent
    with reporting(lake, [*routes]) as look, ExitStack() as stack:
        messages: dict[Route, list[News]] = defaultdict(list)
        for news in look.news:
            if news.opening_ids:
                messages[routes[news.watch]].append(news)
            elif news.problem:
                sent.warnings.append(f"The saved search {news.watch.id[:8]} cannot be run. `watch new` says why.")
        look.mark([news for news in look.news if not news.opening_ids])
        courier = _Courier(look, channels, sent)
        stack.callback(courier.close)
        for route, all_news in messages.items():
            courier.deliver(route, _fitted(all_news))
    return sent


def _fitted(all_news: Sequence[News]) -> list[News]:
    share = MOST_FOR_A_SEARCH
    while share > 1 and sum(min(len(news.opening_ids), share) for news in all_news) > MOST_IN_A_MESSAGE:
        share //= 2
    return [news.first(share) for news in all_news]


class _Courier:
    def __init__(self, look: Look, channels: Channels, sent: Sent) -> None:
        self._look, self._channels, self._sent = look, channels, sent
        self._url = public_url(look.lake.home)
        self._mailer: Mailer | None = None
        self._mail_problem: str | None = None  # once the server has failed, no other message waits for it

    def deliver(self, route: Route, message: Sequence[News]) -> None:
        """It is marked at once, so that a kill repeats one message at most."""
        count = len({id_ for news in message for id_ in news.opening_ids})
        subject = wording.counted(count, "new job")
        subject += f": {message[0].watch.name}" if len(message) == 1 else f" for {len(message)} saved searches"
        text = "\n\n".join(map(self._section, message))
        try:
            problems = [self._mail(route.email, subject, text)] if route.email else []
        except MailRefused as error:
            self._sent.warnings.append(f"{error} It is that of the saved search {message[0].watch.id[:8]}.")
            return
        problems += [self._call_webhook(subject, text, message)] if route.has_webhook else []
        self._sent.failures += filter(None, problems)
        if not any(problems):
            self._look.mark(message)
            self._sent.waiting += sum(news.waiting for news in message)
        if not all(problems):
            self._sent.messages += 1
            self._sent.openings += count

    def close(self) -> None:
        if self._mailer:
            self._mailer.close()

    def _mail(self, to: str, subject: str, text: str) -> str | None:
        where = f"at {self._url}/watches" if self._url else "in the web app, or with `job-assets watch remove`"
        if not self._mail_problem:
            try:
                self._mailer = self._mailer or Mailer(self._look.lake.home)
                self._mailer.send(to, subject, f"{text}\n\n-- \nTo stop these messages, remove the search {where}.\n")
            except MailRefused:
                raise
            except JobAssetsError as error:
                self._mail_problem = str(error)
        return self._mail_problem

    def _call_webhook(self, subject: str, text: str, message: Sequence[News]) -> str | None:
        shown = text if len(text) <= _CHAT_CHARACTERS else text[:_CHAT_CHARACTERS].rpartition("\n")[0] + "\n…"
        searches = [
            {"name": n.watch.name, "waiting": n.waiting, "openings": list(map(self._look.posting, n.opening_ids))}
            for n in message
        ]
        # Chat services read <…> as links and mentions.
        body = {"text": html.escape(f"{subject}\n\n{shown}", quote=False), "searches": msgspec.to_builtins(searches)}
        problem = post(self._channels.webhook or "", body)
        return problem and f"The webhook in {WEBHOOK_VARIABLE} {problem}."

    def _section(self, news: News) -> str:
        heading = f"{news.watch.name}: {wording.counted(len(news.opening_ids), 'new job')}"
        more = [f"{news.waiting:,} more follow in the next digest."] if news.waiting else []
        return "\n\n".join([heading, *(self._entry(self._look.posting(id_)) for id_ in news.opening_ids), *more])

    def _entry(self, job: Posting) -> str:
        pay = wording.pay(job) and wording.pay(job) + " (estimate)" * bool(job.salary_is_estimate)
        source = f"via {self._look.index.names.label('provider', job.provider_id)}"
        facts = " · ".join(filter(None, (job.company_name, job.location, pay, wording.sponsorship(job), source)))
        link = self._url + page_url("jobs", job.id) if self._url else outside_url(job.remote_url)
        return "* " + "\n  ".join(" ".join(line.split()) for line in (job.title, facts, link) if line)
