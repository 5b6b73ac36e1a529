"""The commands, a file to a topic. Each turns the pieces of a line into a request or a card."""
