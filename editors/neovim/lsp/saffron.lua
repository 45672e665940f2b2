local program = require("saffron.program")
local saffron = require("saffron")

saffron.setup()

local LEVELS = { vim.log.levels.ERROR, vim.log.levels.WARN, vim.log.levels.INFO }
local latest_root -- early 0.11 releases do not give `cmd` the config

---@type vim.lsp.Config
return {
  filetypes = { "saffron", "cucumber" },
  root_dir = function(buffer, start)
    local root = program.root(buffer)
    if not root then
      return
    end
    local found, advice = program.find(root)
    if found or type(vim.lsp.config.saffron.cmd) == "table" then
      latest_root = root
      start(root)
    else
      vim.notify_once(advice, vim.log.levels.ERROR, { title = "Saffron" })
    end
  end,
  cmd = function(dispatchers, config)
    local root = config and config.root_dir or latest_root
    return vim.lsp.rpc.start({ assert(program.find(root)), "lsp" }, dispatchers, { cwd = root })
  end,
  capabilities = { workspace = { codeLens = { refreshSupport = true } } },
  commands = {
    ["saffron.diff"] = function(command, context)
      require("saffron.diff").open(assert(vim.lsp.get_client_by_id(context.client_id)), command.arguments[1])
    end,
  },
  handlers = {
    ["workspace/codeLens/refresh"] = function(...)
      return require("saffron.lenses").on_refresh(...)
    end,
    ["textDocument/inlayHint"] = function(...)
      return require("saffron.hints").on_hints(...)
    end,
    ["window/showMessage"] = function(_, params)
      saffron.say(params.message, LEVELS[params.type] or vim.log.levels.INFO)
    end,
  },
}
