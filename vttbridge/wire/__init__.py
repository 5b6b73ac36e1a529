"""Frames to and from typed values, strictly. protocol/README.md is the manual."""

PROTOCOL = 1
