"""`pardner lsp`: a language server for trees, levels, tests and studies."""

from .server import serve
