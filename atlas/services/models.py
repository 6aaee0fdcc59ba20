"""Which language model the settings name, and its client."""

import asyncio
import logging
import re
import threading
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from dotenv import load_dotenv
from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable
from pydantic import SecretStr

from atlas.problems import Problem
from atlas.settings import Settings, per_settings, settings, variable

log = logging.getLogger(__name__)

# Servers that speak OpenAI's protocol: the default model, and the setting that holds the key.
PRESETS = {
    "openai": ("gpt-6-luna", "openai_api_key"),
    "ollama": ("llama3.2", None),
    "huggingface": ("openai/gpt-oss-120b", "hf_token"),
    "qianfan": ("ernie-5.1", "qianfan_api_key"),
}
ALIASES = {"hf": "huggingface", "baidu": "qianfan", "google": "google_genai"}
_SEES = re.compile(r"gpt-(4o|4\.1|[5-9])|claude|gemini|llava|vision|vl\b", re.IGNORECASE)
_loading = threading.Lock()


@dataclass(frozen=True)
class ModelChoice:
    provider: str
    name: str
    url: str | None = field(default=None, repr=False)  # None where LangChain knows the address.
    key: SecretStr | None = None

    @property
    def host(self) -> str:
        """Where questions are sent."""
        return urlsplit(self.url or "").hostname or self.provider

    @property
    def sees(self) -> bool:
        vision = settings().vision
        return bool(_SEES.search(self.name)) if vision is None else vision

    @property
    def is_openai(self) -> bool:
        """OpenAI itself, and not a server that imitates it."""
        return self.provider == "openai" and self.url == settings().openai_url


@per_settings
def configured() -> ModelChoice | None:
    given = settings()
    if not (given.model or given.openai_api_key or given.openai_base_url):
        return None
    provider, name = _split(given.model or "openai")
    if provider not in PRESETS:
        return ModelChoice(provider, name)
    default, key = PRESETS[provider]
    url = (provider == "openai" and given.openai_base_url) or getattr(given, f"{provider}_url")
    return ModelChoice(provider, name or default, url, getattr(given, key) if key else None)


def _split(model: str) -> tuple[str, str]:
    """A colon does not always follow a provider: `llama3.2:3b` and `ft:gpt-6-luna:…` are names."""
    prefix, colon, name = (part.strip() for part in model.partition(":"))
    provider = ALIASES.get(prefix.lower(), prefix.lower())
    if provider in PRESETS or (colon and provider in _other_providers()):
        return provider, name
    return "openai", model


def _other_providers() -> set[str]:
    from langchain.chat_models.base import _BUILTIN_PROVIDERS

    return set(_BUILTIN_PROVIDERS)


@per_settings
def _built() -> list[BaseChatModel]:
    return []


def load() -> BaseChatModel:
    """Build the client once. Its imports take a second or so."""
    with _loading:
        if not (built := _built()):
            choice = configured()
            assert choice, "Only a configured model is ever loaded."
            built.append(_compatible(choice) if choice.url else _other_maker(choice))
        return built[0]


async def loaded() -> BaseChatModel:
    return built[0] if (built := _built()) else await asyncio.to_thread(load)


def _compatible(choice: ModelChoice) -> BaseChatModel:
    key = PRESETS[choice.provider][1]
    if key and not choice.key and (choice.provider != "openai" or choice.is_openai):
        log.warning("ATLAS_MODEL names a model that needs %s, which is not set.", variable(key))
        raise Problem("model_needs_key", variable=variable(key))
    from atlas.services.openai_chat import connect

    return connect(choice.name, str(choice.url), choice.key, official=choice.is_openai)


def _other_maker(choice: ModelChoice) -> BaseChatModel:
    from langchain.chat_models import init_chat_model

    if env_file := Settings.model_config["env_file"]:
        load_dotenv(str(env_file))  # Their packages look for their keys in the environment.
    try:
        return init_chat_model(
            choice.name,
            model_provider=choice.provider,
            timeout=settings().model_timeout,
            max_tokens=settings().max_output_tokens,
            max_retries=0,
        )
    except ImportError as error:
        package = re.search(r"langchain-[\w-]+", str(error))
        name = package[0] if package else f"langchain-{choice.provider}"
        log.warning("ATLAS_MODEL needs a package: pip install %s", name)
        raise Problem("model_needs_package", package=name) from None
    except Exception as error:
        log.warning(
            "The %s model could not be set up (%s). Is its key set?", choice.provider, type(error).__name__
        )
        raise Problem("model_setup", provider=choice.provider) from None


def bound(model: BaseChatModel, **options: Any) -> Runnable:
    """The model with one request's `tools`, `functions` or `reply_schema`, as its provider takes them."""
    if (choice := configured()) and choice.url:
        from atlas.services.openai_chat import body

        return model.bind(extra_body=body(model, **options))
    offered = options.get("tools") or options.get("functions")
    return model.bind_tools(offered) if offered else model
