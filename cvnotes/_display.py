"""What the numerical modules show: results as tables, and a bar for long runs."""

from collections.abc import Iterable, Iterator, Sized
from html import escape
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")
DELAY_SECONDS = 2.0


def progress(items: Iterable[Item], label: str) -> Iterator[Item]:
    """Yield `items`, with a bar once they have taken two seconds.

    The bar clears itself. Setting `TQDM_DISABLE=1` before Python starts turns it off.
    Used in "Nested cross-validation".

    Args:
        items: Whatever a loop runs over.
        label: What the bar calls them.

    >>> from cvnotes import progress
    >>> sum(progress(range(4), "steps"))
    6
    """
    # tqdm has a delay of its own, but setting it up costs more than a small fit.
    rest, deadline = iter(items), monotonic() + DELAY_SECONDS
    for done, item in enumerate(rest, start=1):
        yield item
        if monotonic() > deadline:
            from tqdm import tqdm

            total = len(items) if isinstance(items, Sized) else None
            yield from tqdm(rest, label, total, leave=False, initial=done)


class Report:
    def summary(self) -> dict[str, str]:
        """Return the values to show, by name."""
        raise NotImplementedError

    def __repr__(self) -> str:
        width = max(map(len, rows := self.summary()))
        return "\n".join(f"{name:<{width}}  {value}" for name, value in rows.items())

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th scope="row" style="text-align:left">{escape(name)}</th>'
            f'<td style="text-align:left">{escape(value)}</td></tr>'
            for name, value in self.summary().items()
        )
        return f'<table class="cv-report tex2jax_ignore mathjax_ignore">{rows}</table>'
