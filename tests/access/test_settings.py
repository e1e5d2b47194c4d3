import re

import pytest
from click.testing import CliRunner
from pydantic import ValidationError

from backend.cli import main
from backend.config import Settings
from tests.access.support import ANA_KEY, AUDIENCE, KEYS, SECRET, TOKENS, bearer

BAD_SETTINGS = [
    ({"api_keys": ANA_KEY}, "api_keys", "entry 1 is not NAME:user:KEY"),
    ({"api_keys": f"ana:user:{ANA_KEY},bia:admin:{ANA_KEY}2"}, "api_keys", "entry 2"),
    ({"api_keys": "ana:user:short"}, "api_keys", "at least 16"),
    ({"api_keys": "ana:user:sha256-0123456789abcdef"}, "api_keys", "64 hexadecimal"),
    ({"api_keys": " , "}, "api_keys", "no key"),
    ({"api_keys": f"ana:user:{ANA_KEY},bia:ops:{ANA_KEY}"}, "api_keys", "same key"),
    ({"api_keys": f"ana:user:{ANA_KEY},ana:ops:{ANA_KEY}2"}, "api_keys", "different roles"),
    ({**TOKENS, "jwt_secret": ANA_KEY}, "jwt_secret", "at least 32"),
    ({**TOKENS, "jwt_secret": f"-----BEGIN PUBLIC KEY-----{SECRET}"}, "jwt_secret", "JWT_JWKS_URL"),
    ({**TOKENS, "jwt_audience": None}, "jwt_audience", "another service"),
    ({**TOKENS, "jwt_issuer": None}, "jwt_issuer", "another service"),
    ({**TOKENS, "jwt_jwks_url": "https://login.example.test/keys"}, "jwt_jwks_url", "not both"),
    ({**AUDIENCE, "jwt_jwks_url": "keys.json"}, "jwt_jwks_url", "http or https"),
    ({"jwt_issuer": "someone"}, "jwt_issuer", "needs JWT_SECRET"),
    ({**KEYS, "allow_unauthenticated": True}, "allow_unauthenticated", "cannot be true"),
    ({"cors_origins": "*"}, "cors_origins", "any web site"),
    ({"cors_origins": "app.example.test"}, "cors_origins", "https://app.example.com"),
    ({"cors_origins": "https://app.example.test/chat"}, "cors_origins", "no path"),
    ({"allowed_hosts": "prosa.example.test:8000"}, "allowed_hosts", "no scheme or port"),
    ({"rate_limit": "60"}, "rate_limit", "600/minute"),
    ({"failed_sign_in_limit": "0/minute"}, "failed_sign_in_limit", "or off"),
]
BAD_POLICIES = [
    ("", "filters: Field required"),
    ("filters: {}", "at least 1 item"),
    ("filters: [", "cannot be read as YAML"),
    ("filters:\n  a: id = 1\nsharde: [b]", "sharde"),
    ("filters:\n  a:", "filters.a"),
    ("filters:\n  a: id = {x}\n  a: id > 0", "a is named twice"),
    ("filters:\n  a: id = = {x}", "the filter of a: it is not a SQL condition"),
    ("filters:\n  a: nome = '{x}'", "outside quotes"),
    ("filters:\n  a: id = :x", "as {name}"),
]


def problem_with(**given):
    with pytest.raises(ValidationError) as raised:
        Settings(**given)
    assert ANA_KEY not in str(raised.value) and SECRET not in str(raised.value)
    [problem] = raised.value.errors()
    return problem


@pytest.mark.parametrize(("given", "setting", "advice"), BAD_SETTINGS)
def test_a_bad_value_stops_the_start_without_showing_a_secret(given, setting, advice):
    problem = problem_with(**given)
    assert problem["loc"] == (setting,)
    assert advice in problem["msg"]


@pytest.mark.parametrize(("text", "advice"), BAD_POLICIES)
def test_a_bad_policy_stops_the_start(tmp_path, text, advice):
    (tmp_path / "rows.yaml").write_text(text)
    assert advice in problem_with(**KEYS, row_filters_path=tmp_path / "rows.yaml")["msg"]


def test_row_filters_need_authentication(tmp_path):
    (tmp_path / "rows.yaml").write_text("filters:\n  a: id = {x}")
    assert "need API_KEYS" in problem_with(row_filters_path=tmp_path / "rows.yaml")["msg"]


def test_settings_from_the_environment_are_hashable_and_keep_their_secrets(monkeypatch):
    origins = {"cors_origins": "https://App.example.test:443/, http://localhost:3000"}
    for name, value in (KEYS | TOKENS | origins).items():
        monkeypatch.setenv(name.upper(), value)
    settings = Settings()
    assert settings.cors_origins == ("https://app.example.test", "http://localhost:3000")
    assert hash(settings) == hash(Settings())
    assert ANA_KEY not in repr(settings) and SECRET not in repr(settings)


def test_a_new_key_works_and_its_entry_does_not(in_process):
    printed = CliRunner().invoke(main, ["key", "painel", "--role", "ops"]).output
    key, entry = re.search(r"prosa_\S+", printed)[0], re.search(r"API_KEYS=(\S+)", printed)[1]
    client = in_process(api_keys=entry)
    me = client.get("/auth/me", headers=bearer(key)).json()
    assert me == {"identity": "key:painel", "role": "ops", "authentication": True}
    assert client.get("/auth/me", headers=bearer(entry.rpartition(":")[2])).status_code == 401


def test_a_name_that_would_break_the_setting_is_refused():
    assert CliRunner().invoke(main, ["key", "a,b"]).exit_code == 2
