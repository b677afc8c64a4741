-- Starts `pardner lsp` for YAML files, in Neovim 0.7 or later. Put these lines in init.lua.
local client
vim.api.nvim_create_autocmd("FileType", {
  pattern = "yaml",
  callback = function(event)
    local config = {
      name = "pardner",
      cmd = { "pardner", "lsp" }, -- for a game of your own, add "--plugin", "/full/path.py"
      root_dir = vim.fn.getcwd(),
    }
    client = vim.lsp.start and vim.lsp.start(config) or client or vim.lsp.start_client(config)
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
