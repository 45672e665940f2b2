-- The marks on the steps that have run, which change while the text does not.
local M = {}

local latest = {}

-- Neovim draws a line's hints once for each version of the text, and once more when the server asks for a refresh. A
-- redraw before the server has answered uses that turn up on the old hints, so new ones need a refresh of their own.
function M.on_hints(err, hints, context)
  local differ = not err and not vim.deep_equal(latest[context.bufnr], hints)
  if differ then
    latest[context.bufnr] = vim.deepcopy(hints)
  end
  vim.lsp.handlers["textDocument/inlayHint"](err, hints, context)
  if differ and vim.lsp.get_client_by_id(context.client_id) then
    vim.lsp.handlers["workspace/inlayHint/refresh"](nil, nil, context)
  end
end

return M
