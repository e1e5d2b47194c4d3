"""OpenAI's routes, so that its clients and chat front ends can use Prosa as they are."""

from fastapi import APIRouter

from backend.api.openai import chat, models, speech, transcriptions

router = APIRouter(tags=["openai"])
for _routes in (models, chat, transcriptions, speech):
    router.include_router(_routes.router)
