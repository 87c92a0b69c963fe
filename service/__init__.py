"""The HTTP API and its page."""

from .app import create_app
from .server import serve

__all__ = ["create_app", "serve"]
