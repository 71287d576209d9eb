"""Choices whose right option depends on the numbers drawn."""

from collections.abc import Mapping

from helpers.pencil.problem import Choice


def one_of(right: str, replies: Mapping[str, str], in_order: bool = False) -> Choice:
    """`replies` has every option, with what to tell a student who picks it when it is wrong."""
    return Choice(right, {key: reply for key, reply in replies.items() if key != right}, in_order)


def verdict(reject: bool) -> Choice:
    """Whether a test rejects its null hypothesis."""
    replies = {
        "Reject $H_0$": "The size of the statistic is below the critical value.",
        "Do not reject $H_0$": "The size of the statistic is above the critical value.",
    }
    return one_of("Reject $H_0$" if reject else "Do not reject $H_0$", replies, in_order=True)
