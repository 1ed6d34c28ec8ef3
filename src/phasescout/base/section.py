"""The base of every part of the config."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    def pick(self, *keys: str) -> dict[str, Any]:
        """Some settings, or all, as plain data: a rule's params hold only what its result depends on."""
        return self.model_dump(mode="json", include=set(keys) or None)
