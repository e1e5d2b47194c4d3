"""GET /v1/models. There is one, and the other routes take any name for it."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from backend.core.errors import NotFound

router = APIRouter(prefix="/v1")

MODEL_ID = "prosa"


class Model(BaseModel, json_schema_serialization_defaults_required=True):
    id: str = MODEL_ID
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "prosa"


class Models(BaseModel, json_schema_serialization_defaults_required=True):
    object: Literal["list"] = "list"
    data: list[Model]


@router.get("/models")
async def list_models() -> Models:
    return Models(data=[Model()])


@router.get("/models/{model}")
async def retrieve_model(model: str) -> Model:
    if model != MODEL_ID:
        raise NotFound(f"The only model is `{MODEL_ID}`.", code="model_not_found")
    return Model()
