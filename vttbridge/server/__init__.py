"""Connections, admission, the few HTTP routes and the log. Not part of the public Python surface."""
