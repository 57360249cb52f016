"""The product's version, and the protocol's. The latter rises only with a breaking change."""

VERSION = "0.2.0"
PROTOCOL = 1
