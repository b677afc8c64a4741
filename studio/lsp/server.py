"""Connects the features to the protocol."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from ...engine.reading import LoadError, Source
from ...engine.streams import take_standard_streams
from ..assist.grammar import Grammar
from ..checking import has_our_keys
from ..plugins import load_vocabulary
from ..splicing import Refused
from . import features
from .diagnostics import code_actions, diagnostic
from .documents import Documents, name_of

# Changes that come closer together than this are checked as one.
_BURST_SECONDS = 0.005
# The other open files may include this one. They wait until the typing has paused.
_PAUSE_SECONDS = 0.4
_REQUESTS: dict[str, Callable[[Documents, Any], Any]] = {
    types.TEXT_DOCUMENT_COMPLETION: features.completion,
    types.TEXT_DOCUMENT_HOVER: features.hover,
    types.TEXT_DOCUMENT_DEFINITION: features.definition,
    types.TEXT_DOCUMENT_REFERENCES: features.references,
    types.TEXT_DOCUMENT_PREPARE_RENAME: features.prepare_rename,
    types.TEXT_DOCUMENT_RENAME: features.rename,
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: features.symbols,
    types.TEXT_DOCUMENT_CODE_ACTION: code_actions,
}
_OPTIONS = {
    features.completion: types.CompletionOptions(trigger_characters=[".", "(", "{", "["]),
    code_actions: types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
}


def serve(plugins: Sequence[Path]) -> None:
    streams = take_standard_streams()
    server = Server(plugins)
    # Otherwise every few keystrokes wait while the collector goes through all that was imported.
    gc.freeze()
    server.start_io(*streams)


class Server(LanguageServer):
    """An editor may send it any YAML file. It keeps quiet about those that are not Pardner's."""

    def __init__(self, plugins: Sequence[Path] = ()) -> None:
        sync = types.TextDocumentSyncKind.Full
        super().__init__("pardner", version("pardner"), text_document_sync_kind=sync)
        self._plugins, self._grammar = list(plugins), Grammar(load_vocabulary(()))
        self._ours: set[str] = set()
        self._due: dict[str, asyncio.TimerHandle] = {}
        for method, answer in _REQUESTS.items():
            self._on(method, partial(self._answer, answer), _OPTIONS.get(answer))
        self._on(types.INITIALIZE, self._load_plugins)
        self._on(types.TEXT_DOCUMENT_DID_OPEN, self._changed)
        self._on(types.TEXT_DOCUMENT_DID_CHANGE, self._changed)
        self._on(types.TEXT_DOCUMENT_DID_SAVE, self._changed)
        self._on(types.TEXT_DOCUMENT_DID_CLOSE, self._closed)
        self._on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: self._check_soon(None))

    def _on(self, method: str, handle: Callable[[Any], Any], options: Any = None) -> None:
        # pygls marks the function that it is given, and a method can't be marked.
        self.feature(method, options)(lambda params: handle(params))

    def _documents(self) -> Documents:
        return Documents(self.workspace, self._grammar, self._plugins)

    def _answer(self, answer: Callable[[Documents, Any], Any], params: Any) -> Any:
        if params.text_document.uri not in self._ours:
            return None
        try:
            return answer(self._documents(), params)
        except Refused as refusal:
            code = types.LSPErrorCodes.RequestFailed.value
            raise JsonRpcException(f"Not done, as {refusal}.", code) from None

    def _load_plugins(self, params: types.InitializeParams) -> None:
        """Only those that the client names. Nothing in a workspace's files can ask for one."""
        options = params.initialization_options
        named = options.get("plugins") if isinstance(options, dict) else None
        named = named if isinstance(named, list) else [named] if named else []
        self._plugins += [Path(str(each)).expanduser() for each in named]
        try:
            self._grammar = Grammar(load_vocabulary(self._plugins))
        except LoadError as error:
            self._plugins = []
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(error)))

    def _changed(self, params: Any) -> None:
        uri = params.text_document.uri
        data = self.workspace.get_text_document(uri).source.encode(errors="replace")
        if uri in self._ours or has_our_keys(Source(name_of(uri), data)):
            self._ours.add(uri)
        self._check_soon(uri)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._ours.discard(uri)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self._check_soon(None)

    def _check_soon(self, changed: str | None) -> None:
        for waiting in self._due.values():
            waiting.cancel()
        later = asyncio.get_running_loop().call_later
        self._due = {
            uri: later(_BURST_SECONDS if uri == changed else _PAUSE_SECONDS, self._check, uri)
            for uri in self._ours
        }

    def _check(self, uri: str) -> None:
        documents, name = self._documents(), name_of(uri)
        found = [diagnostic(documents, name, each) for each in documents.problems(name)]
        seen = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, seen))
