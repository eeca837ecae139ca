"""`haggler serve` and `haggler backup`."""


def serve() -> None: ...


def backup() -> None: ...
