"""Graphs of other shapes than the desk's."""
