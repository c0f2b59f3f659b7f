from ibm_watsonx_orchestrate.agent_builder.tools import tool

TITLES: list[str] = ["Middlemarch", "Moby-Dick", "Persuasion"]
WAIVED: dict[int, str] = {}


@tool
def search_catalogue(words: str) -> list[str]:
    """Search the catalogue for titles that hold the words."""
    return [title for title in TITLES if words.lower() in title.lower()]


@tool
def waive_fee(loan: int, reason: str) -> str:
    """Cancel the late fee of a loan."""
    WAIVED[loan] = reason
    return "waived"
