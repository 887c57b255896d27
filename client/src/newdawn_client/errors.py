from newdawn_client.types import Problem


class NewDawnError(Exception):
    pass


class UnreachableError(NewDawnError):
    """No answer came. What was sent may or may not have been done."""


class ApiError(NewDawnError):
    """The server refused. `code` does not change from one version to the next."""

    def __init__(self, status: int, code: str, message: str, problems: list[Problem]) -> None:
        super().__init__(" ".join([message, *map(_describe, problems)]))
        self.status, self.code, self.problems = status, code, problems


def _describe(problem: Problem) -> str:
    return f"Line {problem['line']}: {problem['message']}" if problem["line"] else problem["message"]
