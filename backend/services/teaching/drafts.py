"""The drafter's proposals, as entries that are ready to be saved."""

import asyncio
from collections.abc import Collection

from backend.caller import Caller
from backend.database.glossary.entries import Entry
from backend.services.container import Services
from backend.services.drafting_service import Proposal, draft_glossary
from backend.services.teaching.views import DraftedEntry, Drafts


async def drafts(services: Services, caller: Caller, tables: Collection[str], *, ask_model: bool) -> Drafts:
    await asyncio.to_thread(services.taught.lessons)
    draft = await draft_glossary(services, caller, tables, ask_model=ask_model)
    items = list(map(_drafted, draft.proposals))
    return Drafts(items=items, notes=list(draft.notes), has_model=not services.model.is_embedded)


def _drafted(proposal: Proposal) -> DraftedEntry:
    table, name = (proposal.table, proposal.column) if proposal.column else ("", proposal.name)
    return DraftedEntry(
        entry=Entry(kind=proposal.kind, table=table, name=name, content=proposal.entry),
        source=proposal.source,
        figure=proposal.figure,
        guessed_codes=list(proposal.guessed_codes),
    )
