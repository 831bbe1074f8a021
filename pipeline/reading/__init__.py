"""Reads a word list in any common layout into clean, weighted words."""

from pipeline.reading.model import Reading, ReadOptions
from pipeline.reading.reader import read_list

__all__ = ["ReadOptions", "Reading", "read_list"]
