"""Every setting and limit, read once from the environment and `.env`."""

from functools import cache
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ATLAS_", env_file=".env", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    # Keys and addresses that other programs know by these names too
    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    openai_base_url: str | None = Field(None, validation_alias="OPENAI_BASE_URL")
    hf_token: SecretStr | None = Field(None, validation_alias="HF_TOKEN")
    qianfan_api_key: SecretStr | None = Field(None, validation_alias="QIANFAN_API_KEY")
    serpapi_api_key: SecretStr | None = Field(None, validation_alias="SERPAPI_API_KEY")
    restcountries_api_key: SecretStr | None = Field(None, validation_alias="RESTCOUNTRIES_API_KEY")

    # Models
    model: str | None = None
    image_model: str | None = None
    tool_calls: Literal["tools", "functions", "json"] = "tools"
    instant: bool = True
    persona: str = "You are Atlas, a helpful and slightly sassy guide to the world's countries."
    model_timeout: PositiveFloat = 60
    image_timeout: PositiveFloat = 90

    # Outside services
    web: bool = True
    web_timeout: PositiveFloat = 3
    contact: str | None = None
    serpapi_url: str = "https://serpapi.com/search"
    wikipedia_url: str = "https://{language}.wikipedia.org/w/api.php"
    world_bank_url: str = "https://api.worldbank.org/v2"
    frankfurter_url: str = "https://api.frankfurter.dev/v2"
    open_meteo_url: str = "https://api.open-meteo.com/v1"
    restcountries_url: str = "https://api.restcountries.com/countries/v5"
    hf_images_url: str | None = None
    retrieval_model: str = "Xenova/all-MiniLM-L6-v2"

    # Spending
    daily_model_calls: NonNegativeInt = 1000
    daily_images: NonNegativeInt = 40
    daily_searches: NonNegativeInt = 8
    visitor_model_calls_per_hour: NonNegativeInt = 60
    visitor_images_per_hour: NonNegativeInt = 5
    visitor_searches_per_hour: NonNegativeInt = 4
    max_input_tokens: PositiveInt = 12_000
    max_output_tokens: PositiveInt = 1_500
    redis_url: SecretStr | None = None
    trusted_proxies: NonNegativeInt | None = None

    # Sizes
    max_question_chars: PositiveInt = 2_000
    max_history_messages: PositiveInt = 2_000
    max_upload_mb: PositiveInt = 15
    max_countries: PositiveInt = 250
    max_expression_chars: PositiveInt = 500
    max_model_calls_per_turn: PositiveInt = 8
    max_tool_calls_per_turn: PositiveInt = 16
    remembered_exchanges: PositiveInt = 5

    log_questions: bool = False


@cache
def settings() -> Settings:
    return Settings()
