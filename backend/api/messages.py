"""Routes."""

from fastapi import APIRouter

router = APIRouter(tags=["sessions"])
