"""Where each saved search's digest goes."""

from dataclasses import dataclass, field

from job_assets.core.home import Home
from job_assets.serve.watches.saved import Watch

WEBHOOK_VARIABLE = "JOB_ASSETS_DIGEST_WEBHOOK"


@dataclass(frozen=True)
class Route:
    email: str | None
    has_webhook: bool


@dataclass(frozen=True)
class Channels:
    has_mail: bool
    own_email: str | None
    webhook: str | None = field(repr=False)

    @classmethod
    def of(cls, home: Home) -> "Channels":
        return cls(bool(home.setting("smtp_url")), home.setting("digest_to"), home.environment(WEBHOOK_VARIABLE))

    @property
    def is_on(self) -> bool:
        return bool(self.has_mail or self.webhook)

    def route(self, watch: Watch) -> Route | None:
        """The settings' address and webhook are those of whoever runs the commands. They get no user's searches."""
        if watch.email or watch.user:
            return Route(watch.email, False) if watch.email and self.has_mail else None
        email = self.own_email if self.has_mail else None
        return Route(email, bool(self.webhook)) if email or self.webhook else None
