"""From typed text to pieces with a meaning: names, times, fields and dice."""
