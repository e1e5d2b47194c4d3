import pytest
from gguf import GGUFReader

from backend.core.errors import BadConfiguration
from backend.llm.hub import HubRefused, HubUnreachable
from backend.llm.model_choice import DEFAULT_REPO, FALLBACK_REPO, prepare_language_model
from tests.llm.support import settings_for, toy_checkpoint, write_folder

QUANTIZATIONS = {"Qwen3-4B-Q4_K_M.gguf": b"GGUF four bits", "Qwen3-4B-Q8_0.gguf": b"GGUF eight bits"}


@pytest.fixture
def hub(hub):
    hub.repos = {DEFAULT_REPO: QUANTIZATIONS, FALLBACK_REPO: toy_checkpoint()}
    return hub


@pytest.fixture
def prepare(hub, tmp_path):
    return lambda model=None: prepare_language_model(settings_for(model, tmp_path / "models"))


def test_the_default_is_qwen_at_four_bits(prepare):
    model = prepare()

    assert (model.name, model.notice) == (DEFAULT_REPO, None)
    assert list(model.path.parent.glob("*.gguf")) == [model.path]
    assert model.path.read_bytes() == b"GGUF four bits"


@pytest.mark.parametrize("status", [403, 404])
def test_a_refused_default_falls_back_and_says_so(hub, prepare, caplog, tmp_path, status):
    hub.repo_status[DEFAULT_REPO] = status

    model = prepare()

    assert model.name == FALLBACK_REPO
    assert f"refused {DEFAULT_REPO}" in model.notice
    assert model.notice in caplog.text
    assert [tensor.name for tensor in GGUFReader(model.path).tensors] == ["token_embd.weight"]
    assert not any(tmp_path.rglob("*.safetensors"))


def test_a_passing_fault_does_not_download_the_fallback(hub, prepare):
    hub.repo_status[DEFAULT_REPO] = 503

    with pytest.raises(HubUnreachable):
        prepare()
    assert not any(FALLBACK_REPO in request for request in hub.requests)


def test_a_named_model_never_falls_back(hub, prepare):
    hub.repo_status[DEFAULT_REPO] = 403

    with pytest.raises(HubRefused):
        prepare(DEFAULT_REPO)


@pytest.mark.parametrize("refused", [{}, {DEFAULT_REPO: 403}], ids=["default", "fallback"])
def test_without_network_the_cached_model_is_used(hub, prepare, refused):
    hub.repo_status = refused
    online = prepare()
    hub.go_offline()

    assert prepare().path == online.path


def test_the_default_replaces_the_fallback_once_the_hub_serves_it(hub, prepare):
    hub.repo_status[DEFAULT_REPO] = 403
    prepare()
    hub.repo_status.clear()

    assert prepare().name == DEFAULT_REPO


def test_a_split_model_is_fetched_whole(hub, prepare):
    shards = ["big-q4_k_m-00001-of-00002.gguf", "big-q4_k_m-00002-of-00002.gguf"]
    hub.repos["acme/big"] = dict.fromkeys([*shards, "a-mmproj-q4_k_m.gguf"], b"GGUF")

    path = prepare("acme/big").path

    assert path.name == shards[0]
    assert sorted(file.name for file in path.parent.glob("*.gguf")) == shards


def test_an_unsupported_repository_fails_before_its_weights_arrive(hub, prepare):
    hub.repos["acme/other"] = toy_checkpoint(model_type="qwen3")

    with pytest.raises(BadConfiguration, match="qwen3 architecture"):
        prepare("acme/other")
    assert not any("safetensors" in request for request in hub.requests)


def test_a_local_gguf_file_or_folder_needs_no_hub(hub, prepare, tmp_path):
    folder = write_folder(tmp_path / "mine", QUANTIZATIONS)

    assert prepare(folder).name == "Qwen3-4B-Q4_K_M"
    assert prepare(folder / "Qwen3-4B-Q8_0.gguf").name == "Qwen3-4B-Q8_0"
    assert hub.requests == []


def test_a_local_checkpoint_is_left_alone_and_converted_again_only_when_it_changes(prepare, tmp_path):
    folder = write_folder(tmp_path / "mine", toy_checkpoint())
    first = prepare(folder).path

    assert prepare(folder).path == first
    assert {file.name for file in folder.iterdir()} == set(toy_checkpoint())
    write_folder(folder, toy_checkpoint(max_position_embeddings=128))
    assert prepare(folder).path != first


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({}, "no GGUF or safetensors"),
        ({"model.gguf": b"<html>"}, "not a GGUF file"),
        (toy_checkpoint(rope_scaling={"rope_type": "llama3"}), "scaled rotary"),
        (toy_checkpoint() | {"tokenizer.json": b'{"pre_tokenizer": null}'}, "tokenizer"),
        (toy_checkpoint() | {"model.safetensors": toy_checkpoint()["model.safetensors"][:-8]}, "damaged"),
        ({"model.safetensors": b""}, "incomplete"),
    ],
)
def test_an_unusable_folder_is_explained(prepare, tmp_path, files, complaint):
    with pytest.raises(BadConfiguration, match=complaint):
        prepare(write_folder(tmp_path / "mine", files))


@pytest.mark.parametrize("name", ["qwen-plus", "models/missing.gguf", "/no/such/folder"])
def test_a_name_that_is_no_path_and_no_repository_is_explained(hub, prepare, name):
    with pytest.raises(BadConfiguration, match="QWEN_MODEL"):
        prepare(name)
    assert hub.requests == []
