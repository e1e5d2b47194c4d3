from tests.serving import model

__all__ = ["model"]
