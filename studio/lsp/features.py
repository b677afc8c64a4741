"""Answers to an editor's requests. Each takes the workspace and the request's parameters."""

from __future__ import annotations

from lsprotocol import types

from ..assist.expressions import Suggestion
from ..assist.mending import at_caret
from ..assist.mentions import Mention
from ..assist.suggestions import explain, suggest
from ..splicing import Refused
from .documents import Documents, name_of
from .outline import outline

_KINDS = {
    "key": types.CompletionItemKind.Property,
    "node": types.CompletionItemKind.Class,
    "name": types.CompletionItemKind.Reference,
    "fact": types.CompletionItemKind.Field,
    "variable": types.CompletionItemKind.Variable,
    "function": types.CompletionItemKind.Function,
    "word": types.CompletionItemKind.EnumMember,
    "file": types.CompletionItemKind.File,
}


def completion(documents: Documents, params: types.CompletionParams) -> list[types.CompletionItem]:
    name, offset = documents.place(params.text_document, params.position)
    text = documents.project.text(name)
    if (found := at_caret(text, offset)) is None:
        return []
    layout, piece, before = found
    word, suggestions = suggest(documents.project.sheet(name, layout), piece, before)
    replaced = documents.range(name, offset - len(word), offset)
    is_followed = (
        text[offset : offset + 1] in (":", "(", ".") or text[offset : offset + 1].isalnum()
    )
    return [
        types.CompletionItem(
            each.label,
            kind=_KINDS[each.kind],
            detail=each.detail or None,
            documentation=_markdown(each.doc) if each.doc else None,
            sort_text=f"{position:04}",
            text_edit=types.TextEdit(replaced, each.label + each.after * (not is_followed)),
        )
        for position, each in enumerate(suggestions)
    ]


def hover(documents: Documents, params: types.HoverParams) -> types.Hover | None:
    name, offset = documents.place(params.text_document, params.position)
    project = documents.project
    found = explain(project.sheet(name), offset)
    parts = _described(found) if found else []
    mention = project.mention_at(name, offset)
    for home in project.references(mention, is_thorough=False)[:1] if mention else ():
        layout = project.sheet(home.file).layout
        entry = next(each for each in layout.root.walk() if each.key and each.key.end >= home.end)
        lines = layout.text[layout.line_start(entry.head) : layout.line_end(entry.end)].split("\n")
        shown = "\n".join(line[layout.column(entry.head) :] for line in lines[:8])
        if not layout.text[layout.line_start(entry.head) : entry.head].isspace():
            shown = layout.text[entry.head : entry.end]
        parts.append(f"~~~~yaml\n{shown}\n~~~~")
    return types.Hover(_markdown("\n\n".join(parts))) if parts else None


def _described(found: Suggestion) -> list[str]:
    return [
        f"**{found.label}**" + f" · `{found.detail}`" * bool(found.detail),
        *filter(None, [found.doc]),
    ]


def _markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


def definition(documents: Documents, params: types.DefinitionParams) -> list[types.Location]:
    name, offset = documents.place(params.text_document, params.position)
    project = documents.project
    sheet = project.sheet(name)
    piece = sheet.piece_at(offset)
    if piece and piece.target:
        return [documents.location(name, piece.target.start, piece.target.body)]
    if piece and sheet.slot(piece).holds == "file" and (file := project.beside(name, piece.text)):
        return [documents.location(file, 0, 0)]
    mention = project.mention_at(name, offset)
    return (
        [_location(documents, each) for each in project.references(mention)[:1]] if mention else []
    )


def references(documents: Documents, params: types.ReferenceParams) -> list[types.Location]:
    mention = documents.project.mention_at(*documents.place(params.text_document, params.position))
    found = documents.project.references(mention) if mention else []
    wanted = (
        each for each in found if params.context.include_declaration or not each.is_declaration
    )
    return [_location(documents, each) for each in wanted]


def _location(documents: Documents, mention: Mention) -> types.Location:
    return documents.location(mention.file, mention.start, mention.end)


def prepare_rename(documents: Documents, params: types.PrepareRenameParams) -> types.Range | None:
    mention = documents.project.mention_at(*documents.place(params.text_document, params.position))
    is_declared = mention and documents.project.references(mention)
    return _location(documents, mention).range if mention and is_declared else None


def rename(documents: Documents, params: types.RenameParams) -> types.WorkspaceEdit:
    mention = documents.project.mention_at(*documents.place(params.text_document, params.position))
    if mention is None:
        raise Refused("there is no name here that a tree declares")
    changes: dict[str, list[types.TextEdit]] = {}
    for each in documents.project.renaming(mention, params.new_name):
        there = _location(documents, each)
        changes.setdefault(there.uri, []).append(types.TextEdit(there.range, params.new_name))
    return types.WorkspaceEdit(changes=changes)


def symbols(documents: Documents, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    sheet = documents.project.sheet(name_of(params.text_document.uri))
    return outline(documents, sheet, sheet.layout.root, sheet.top)
