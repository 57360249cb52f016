"""The built-in engine: when it is chosen, which tabs run it, and what happens when it cannot run."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import region, token

PIT = region("Pit", (4, 1, 2, 3), "piton.drop", depth=20)


def by_the_pit(table, **options):
    return table(tokens=[token("Ada", (3, 2)), token("Bo", (3, 3))], regions=[PIT], **options)


def fall(t, name, roll):
    t.dice(roll)
    t.alice.drag(name, (4, t.position(name)[1]))


def badge(seat):
    return seat.locator(".piton-badge")


@pytest.mark.quick
def test_with_no_link_the_referee_alone_runs_it(table):
    t = by_the_pit(table, paired=(), seats=["gm", "gm2", "alice"])
    expect(badge(t.gm)).to_have_text("Piton: built-in engine")
    expect(badge(t.gm2)).to_have_text("Piton: in another tab")
    fall(t, "Ada", 7)
    assert (t.hp("Ada"), t.position("Ada"), t.workers) == (13, (4, 2, -20), ["gm"])
