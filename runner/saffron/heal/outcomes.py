"""The two ways of declining a heal that the run treats apart."""

from saffron.record.builtin.declined import Declined


class Unsure(Declined):
    """One element is likely the lost one, and no guard objects to it."""


class BrokenLabel(Declined):
    """The lost element is there, but what it shows is a defect."""
