from tests.serving import demo_dir, model, serve, serve_demo, shop_url

__all__ = ["demo_dir", "model", "serve", "serve_demo", "shop_url"]
