"""The refusals that only the wire has."""

from vttbridge.errors import BridgeError


class BadFrame(BridgeError):
    code = "bad_frame"


class BadToken(BridgeError):
    code = "bad_token"


class BadProtocol(BridgeError):
    code = "bad_protocol"
