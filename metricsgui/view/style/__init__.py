"""Colours, type, painting helpers and live wording."""

from metricsgui.view.style import guard

guard.install()  # here, since every widget's module imports this package first
