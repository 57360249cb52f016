"""Test ids that hold a name which is no Python identifier."""

import pytest


def named(name):
    """Puts a name in a test's id."""
    return pytest.mark.parametrize((), [pytest.param(id=name)])
