"""The client against loopback servers that behave as the providers' own do."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from haggler.llm import KEY_VARIABLE, LanguageModel

KEY = "sk-test-secret"
SCHEMA = {"type": "object", "properties": {"price": {"type": "number"}}}
ANSWER = '{"price": 1200}'


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        status, body = self.server.answer(request)
        self.send_response(status)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def serve(answer):
            server.answer, server.requests = answer, []
            return LanguageModel(f"http://127.0.0.1:{server.server_port}/v1", "m"), server.requests

        yield serve
        server.shutdown()


def says(content, finish="stop", **more):
    return 200, {"choices": [{"message": {"content": content, **more}, "finish_reason": finish}]}


def refuses(message, param=None):
    return 400, {"error": {"message": message, "type": "invalid_request_error", "param": param}}


def reasoning_model(request):
    if "max_tokens" in request:
        return refuses(
            "Unsupported parameter: 'max_tokens' is not supported with this model. "
            "Use 'max_completion_tokens' instead."
        )
    if request.get("temperature", 1) != 1:
        return refuses("Unsupported value: 'temperature' does not support 0 with this model.")
    return says(ANSWER) if request["max_completion_tokens"] > 1000 else says("", "length")


def test_a_reasoning_model_s_ways_are_learnt_once(serve):
    model, requests = serve(reasoning_model)
    assert [model.complete("Read.", "text", 40) for _ in range(2)] == [ANSWER] * 2
    assert len(requests) == 4


def test_a_model_without_a_system_role_or_efforts_still_gets_its_instructions(serve):
    def answer(request):
        if "reasoning_effort" in request:
            return refuses("Unrecognized request argument supplied: reasoning_effort")
        if request["messages"][0]["role"] == "system":
            return refuses("Unsupported value: 'messages[0].role' does not support 'system'.")
        return reasoning_model(request)

    model, requests = serve(answer)
    assert model.complete("Read.", "text") == ANSWER
    assert requests[-1]["messages"] == [{"role": "user", "content": "Read.\n\ntext"}]


@pytest.mark.parametrize(
    "cut",
    [
        says(None, "length", reasoning_content="Perhaps"),
        says('<think>Perhaps {"price": 900}', "length"),
        says('Perhaps {"price": 900}, or', "length"),
    ],
)
def test_a_budget_spent_on_thinking_is_raised_and_no_draft_is_taken(serve, cut):
    model, _ = serve(lambda request: says(ANSWER) if request["max_tokens"] > 1000 else cut)
    assert model.complete("Read.", "text", 40, SCHEMA) == ANSWER
    model, _ = serve(lambda request: cut)
    assert model.complete("Read.", "text", 40, SCHEMA) is None
    assert "ran out of tokens" in model.error


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<think>{"price": 900}?</think>\n' + ANSWER, ANSWER),
        ('{"price": 900}?</think>' + ANSWER, ANSWER),
        ('[THINK]{"price": 900}[/THINK]' + ANSWER, ANSWER),
        (
            [{"type": "thinking", "thinking": [{"text": "900"}]}, {"type": "text", "text": ANSWER}],
            ANSWER,
        ),
        ('<think>{"price": 900}', None),
        ("", None),
        (None, None),
        ([], None),
    ],
)
@pytest.mark.parametrize("schema", [None, SCHEMA])
def test_content_in_every_shape(serve, content, expected, schema):
    model, requests = serve(lambda request: says(content))
    assert [model.complete("Read.", "text", 40, schema) for _ in range(2)] == [expected] * 2
    assert len(requests) == 2


@pytest.mark.parametrize("known", ["json_schema", "json_object", None])
def test_a_schema_is_asked_for_in_the_best_way_that_the_server_has(serve, known):
    def answer(request):
        if request.get("response_format", {}).get("type") != known:
            return refuses("This response_format type is unavailable now")
        return says(f"Here you are:\n```json\n{ANSWER}\n```")

    model, requests = serve(answer)
    assert model.complete("Read.", "text", 40, SCHEMA) == ANSWER
    assert json.dumps(SCHEMA) in requests[-1]["messages"][0]["content"]
    if known == "json_schema":
        assert requests[0]["response_format"]["json_schema"]["schema"] == SCHEMA


@pytest.mark.parametrize("content", ["It is 1200.", '{"price": 900} or rather {"price": 1200}'])
def test_an_answer_that_is_not_one_json_value_is_none(serve, content):
    model, _ = serve(lambda request: says(content))
    assert model.complete("Read.", "text", 40, SCHEMA) is None


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ((404, {"error": {"message": "The model `m` does not exist"}}), "404: The model `m` does"),
        ((404, {"error": "model 'm' not found"}), "model 'm' not found"),
        ((400, [{"error": {"code": 400, "message": "API key not valid"}}]), "API key not valid"),
        ((422, {"detail": [{"msg": "Field required"}]}), "Field required"),
        ((200, {"error": {"message": "Insufficient credits"}}), "Insufficient credits"),
        ((502, "Bad\x1b[2J\ngateway"), "Bad [2J gateway"),
        ((401, {"error": {"message": f"Wrong key {KEY}."}}), "Wrong key [key]."),
        ((401, {"error": {"message": "Wrong key sk-te*****cret."}}), "Wrong key [key]."),
        (says(None, refusal="I cannot help with that."), "I cannot help with that."),
    ],
)
def test_the_server_s_own_error_is_shown_without_the_key(serve, caplog, answer, shown):
    model, requests = serve(lambda request: answer)
    assert model.complete("Read.", "text") is None
    assert shown in model.error
    assert shown in caplog.text
    assert len(requests) == 1
