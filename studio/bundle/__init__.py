"""Freezes the server, with PyInstaller, into a folder that needs no Python."""

from .freezing import BundleError, make_bundle
