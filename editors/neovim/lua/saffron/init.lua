local M = {}

--- Neovim 0.11 would insert only the first word of a step that is no snippet.
local function whole(item)
  local is_plain = item.textEdit and item.insertTextFormat ~= vim.lsp.protocol.InsertTextFormat.Snippet
  return { word = is_plain and item.textEdit.newText or nil }
end

--- Safe to call again. `lsp/saffron.lua` calls it too, for a runtime path that was set after plugins were loaded.
function M.setup()
  vim.api.nvim_create_user_command("Saffron", function(call)
    require("saffron.command").execute(call.fargs)
  end, {
    nargs = "*",
    desc = "Run, write live or review the scenario under the cursor",
    complete = function(lead, line)
      return require("saffron.command").complete(lead, line)
    end,
  })
  -- Not `on_attach`, which a user's own config would replace.
  vim.api.nvim_create_autocmd("LspAttach", {
    group = vim.api.nvim_create_augroup("saffron", {}),
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == "saffron" then
        require("saffron.lenses").follow(client, event.buf)
        -- Or CTRL-X CTRL-O would not expand snippets.
        vim.lsp.completion.enable(true, client.id, event.buf, { convert = whole })
        vim.lsp.inlay_hint.enable(true, { bufnr = event.buf }) -- they mark the steps that have run live
      end
    end,
  })
end

function M.say(message, level)
  vim.notify(message, level or vim.log.levels.WARN, { title = "Saffron" })
end

return M
