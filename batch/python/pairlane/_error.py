from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Error:
    """Why a job has no answer. It is a value, not an exception, and it is false: `if verdict` is safe."""

    code: str  # such as "not_on_curve"
    message: str  # for people; its wording may change
    pair: int | None  # the pair at fault, from 0
    group: int | None  # of the point at fault: 1 or 2

    def __bool__(self) -> Literal[False]:
        return False
