"""The real server, with Neovim as its client and the lines that the manual gives."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CONFIG = Path(__file__).parents[3] / "integrations" / "neovim" / "pardner.lua"
SCRIPT = """
local function wait(test) assert(vim.wait(60000, test, 20), "nothing came") end
local function ask(method, line, character, more)
  local at = { textDocument = { uri = vim.uri_from_bufnr(0) } }
  at.position = { line = line, character = character }
  local replies = vim.lsp.buf_request_sync(0, method, vim.tbl_extend("force", at, more), 60000)
  return select(2, next(replies)).result
end
local seen = {}
local ok, fault = pcall(function()
  vim.cmd("edit pal.yaml")
  wait(function() return #vim.diagnostic.get(0) > 0 end)
  seen.diagnostics = vim.diagnostic.get(0)
  vim.api.nvim_buf_set_lines(0, 5, 6, true, { "    - do: mine" })
  wait(function() return #vim.diagnostic.get(0) == 0 end)
  seen.completion = ask("textDocument/completion", 4, 16, {})
  local edit = ask("textDocument/rename", 4, 27, { newName = "brave" })
  vim.lsp.util.apply_workspace_edit(edit, "utf-16")
  vim.cmd("wall")
end)
seen.fault = not ok and fault or nil
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("qall!")
"""
TREE = """
    game: towers
    include: [part.yaml]
    tree:
      sequence:
        - check: me.health > limit  # limit
        - do: mien
"""


def test_neovim_gets_diagnostics_completion_and_a_rename(write, tmp_path):
    if not shutil.which("nvim"):
        (pytest.fail if os.environ.get("PARDNER_REQUIRE_BROWSER") else pytest.skip)(
            "nvim is not on PATH"
        )
    tree, part = write("pal.yaml", TREE), write("part.yaml", "variables: {limit: 0.5}\n")
    command = json.dumps([sys.executable, "-m", "pardner"])[1:-1]
    write("init.lua", CONFIG.read_text("utf-8").replace('{ "pardner",', "{ " + command + ","))
    write("script.lua", SCRIPT)
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    subprocess.run(
        ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile script.lua"],
        cwd=tmp_path,
        env=os.environ | homes,
        stdin=subprocess.DEVNULL,
        timeout=200,
        check=True,
    )
    seen = json.loads((tmp_path / "seen.json").read_text("utf-8"))
    assert "fault" not in seen
    [found] = seen["diagnostics"]
    assert (found["lnum"], found["col"], found["end_col"]) == (5, 10, 14)
    assert "did you mean 'mine'?" in found["message"]
    assert {"health", "place"} <= {each["label"] for each in seen["completion"]}
    assert "me.health > brave  # limit" in tree.read_text("utf-8")
    assert part.read_text("utf-8") == "variables: {brave: 0.5}\n"
