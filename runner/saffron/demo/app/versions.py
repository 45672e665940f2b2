"""Named versions of the app that it can switch to while it runs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """One replacement in one of the app's files."""

    file: str
    old: str
    new: str

    def apply(self, source: str) -> str:
        if source.count(self.old) != 1:
            raise ValueError(f"{self.file} holds {self.old!r} {source.count(self.old)} times, not once")
        return source.replace(self.old, self.new)


@dataclass(frozen=True)
class Version:
    summary: str
    edits: tuple[Edit, ...] = ()
    """Of templates and static files."""


VERSIONS = {
    "original": Version("The app as it should be."),
    "reworded-button": Version(
        'Harmless drift: the "Log in" button now says "Sign in".',
        (Edit("templates/login.html", ">Log in</button>", ">Sign in</button>"),),
    ),
    "wrong-total": Version(
        "A defect: the basket shows the discount, but leaves it out of the total.",
        (Edit("templates/basket.html", "basket.total|money", "basket.subtotal|money"),),
    ),
    "careless-redesign": Version(
        "Defects that no text check sees: the headline is lost in its background, and the email field has no label.",
        (
            Edit("templates/home.html", "<h1>", '<h1 style="color: var(--ink)">'),
            Edit("templates/login.html", '<label for="email">Email</label>', "<span>Email</span>"),
        ),
    ),
}
