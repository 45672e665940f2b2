-- :Saffron, on the scenario under the cursor or the diff that is open.
local diff = require("saffron.diff")
local say = require("saffron").say

local M = {}

--- Each verb's options, and what they add to the server's command.
local VERBS = {
  run = { replay = { mode = "replay" }, headed = { mode = "headed" }, rerecord = { mode = "rerecord" } },
  stop = {},
  mutate = {},
  diff = {},
  accept = { ["with-feature-edit"] = { withFeatureEdit = true }, propagate = { propagate = true } },
  reject = {},
  live = { window = { headed = true }, hidden = { headed = false } },
  debug = {},
  next = {},
  rest = {},
  again = {},
  pick = {},
  record = {},
  finish = {},
}
local ON_LIVE_PAGE = { "next", "rest", "again", "pick", "record", "finish" }

local function names(choices)
  local sorted = vim.tbl_keys(choices)
  table.sort(sorted)
  return sorted
end

local function send(client, verb, argument, on_success)
  local params = { command = "saffron." .. verb, arguments = { argument } }
  client:request("workspace/executeCommand", params, function(failure, answer)
    if failure then
      say(failure.message, vim.log.levels.ERROR)
    elseif answer.ok and on_success then -- the server has said why it refused
      on_success()
    end
  end)
end

--- As the lens would: with the revision that it was drawn for.
local function decide(client, buffer, verb, argument)
  local shown = require("saffron.lenses").shown(buffer)
  client:request("saffron/proposal", argument, function(failure, sides)
    if failure then
      return say(failure.message)
    end
    argument.revision = sides.diff.revision
    for _, lens in ipairs(shown) do
      local is_own = lens.command and lens.range.start.line + 1 == sides.diff.line
      if is_own and lens.command.command == "saffron." .. verb then
        argument.revision = lens.command.arguments[1].revision
      end
    end
    send(client, verb, argument)
  end)
end

function M.execute(words)
  local verb, buffer = words[1], vim.api.nvim_get_current_buf()
  if not VERBS[verb or ""] then
    return say("Usage: :Saffron " .. table.concat(names(VERBS), "|"))
  end
  local shown = vim.b.saffron_shown
  local client = shown and vim.lsp.get_client_by_id(shown.client)
    or vim.lsp.get_clients({ name = "saffron", bufnr = buffer })[1]
  if not client then
    return say("Saffron is not attached to this buffer. See :checkhealth saffron.")
  end
  local argument = shown and shown.subject or { uri = vim.uri_from_bufnr(buffer), line = vim.fn.line(".") - 1 }
  for _, option in ipairs(vim.list_slice(words, 2)) do
    if not VERBS[verb][option] then
      local known = table.concat(names(VERBS[verb]), ", ")
      return say((':Saffron %s has no option "%s". It takes %s.'):format(verb, option, known ~= "" and known or "none"))
    end
    argument = vim.tbl_extend("force", argument, VERBS[verb][option])
  end
  if verb == "diff" then
    diff.open(client, argument)
  elseif verb == "run" or verb == "stop" or verb == "mutate" or verb == "live" then
    send(client, verb, argument)
  elseif verb == "debug" then
    send(client, "live", vim.tbl_extend("force", argument, { before = true }))
  elseif vim.list_contains(ON_LIVE_PAGE, verb) then
    send(client, "live." .. verb, argument)
  elseif shown then
    send(client, verb, argument, function()
      diff.close(buffer)
    end)
  else
    decide(client, buffer, verb, argument)
  end
end

function M.complete(lead, line)
  local verb = line:match("^%s*%S+%s+(%S+)%s")
  return vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, names(verb and (VERBS[verb] or {}) or VERBS))
end

return M
