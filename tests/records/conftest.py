from tests.records.support import ana, bia, ops, prosa, scripted
from tests.serving import model, serve, shop_url

__all__ = ["ana", "bia", "model", "ops", "prosa", "scripted", "serve", "shop_url"]
