"""Which agent a project has. Loads no model code until one is needed."""

import asyncio
import importlib
import os
import shutil
from collections.abc import Callable
from typing import Literal

from saffron.agent.providers.api_keys import ANTHROPIC_KEY, key_in
from saffron.agent.providers.presets import PRESETS
from saffron.failure import Failure
from saffron.project.project import Project
from saffron.record.job import Agent
from saffron_schema.config import Config

DEFAULT_MODEL = "claude-sonnet-5-6"
Provider = Literal["anthropic", "openai", "claude-code", "codex", "cursor", "command"]


def provider_of(project: Project) -> Provider | None:
    match project.config.provider:
        case "auto":
            return "anthropic" if key_in(project, ANTHROPIC_KEY) else None
        case "builtin":
            return None
        case "claude":
            return "anthropic"
        case named:
            return named


def model_for(config: Config, *, healing: bool) -> str | None:
    return (healing and config.heal_model) or config.model


def require(project: Project, provider: Provider) -> str:
    """What the provider cannot work without: its key, its server's address, or its program's path. Nothing is run."""
    if provider == "anthropic":
        if not key_in(project, ANTHROPIC_KEY):
            raise Failure(
                f"the provider is anthropic, but {ANTHROPIC_KEY} is not set", "Set it in the environment or in .env."
            )
        return key_in(project, ANTHROPIC_KEY)
    if provider == "openai":
        if not project.config.model_url:
            raise Failure(
                "the provider is openai, but modelURL is not set",
                'Add the server to saffron.config.json, such as "modelURL": "http://localhost:11434/v1" for Ollama.',
            )
        return project.config.model_url
    if provider != "command":
        name, hint = PRESETS[provider].program, PRESETS[provider].install
    elif project.config.agent_command:
        first = project.config.agent_command[0]
        name = str(project.root / first) if "/" in first or os.sep in first else first
        hint = "Install it, or correct agentCommand in saffron.config.json."
    else:
        raise Failure(
            "the provider is command, but agentCommand is not set",
            'Add "agentCommand": ["my-agent", "--mcp-config", "{mcpConfig}"] to saffron.config.json.',
        )
    if program := shutil.which(name):
        return program
    raise Failure(f"the provider is {provider}, but its program, {name}, was not found", hint)


async def new_agent(project: Project, *, healing: bool, report: Callable[[str], None] = lambda _: None) -> Agent | None:
    """`report` is told what the agent is waiting for."""
    provider, model = provider_of(project), model_for(project.config, healing=healing)
    if provider is None:
        return None
    needed = require(project, provider)
    # The import takes seconds, in which other scenarios' deadlines would run out.
    module = {"anthropic": "anthropic_chat", "openai": "openai_chat"}.get(provider, "command")
    await asyncio.to_thread(importlib.import_module, f"saffron.agent.providers.{module}")
    if module == "command":
        from saffron.agent.providers.command import CommandAgent

        return CommandAgent(project, provider, needed, model)
    from saffron.agent.providers.conversation import Conversation

    if provider == "openai":
        from saffron.agent.providers.openai_chat import OpenAIChat

        return Conversation(project, OpenAIChat(project, needed, model), report)
    from saffron.agent.providers.anthropic_chat import AnthropicChat

    return Conversation(project, AnthropicChat(project, model or DEFAULT_MODEL), report)
