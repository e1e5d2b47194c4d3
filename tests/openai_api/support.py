"""The official client, and a chat as a front end keeps it."""

import openai

from tests.serving import values


def client_of(prosa):
    return openai.OpenAI(
        base_url=str(prosa.http.base_url.join("/v1")), api_key="none", max_retries=0, http_client=prosa.http
    )


def user(content):
    return {"role": "user", "content": content}


def complete(client, *messages, **options):
    return client.chat.completions.create(model="prosa", messages=list(messages), **options)


class Chat:
    def __init__(self, client, messages=(), chat_id=None):
        self.client, self.messages, self.chat_id = client, list(messages), chat_id

    def ask(self, question):
        """The rows of the answer. The whole reply is left in `reply`."""
        headers = {"X-OpenWebUI-Chat-Id": self.chat_id} if self.chat_id else {}
        chunks = list(
            complete(self.client, *self.messages, user(question), stream=True, extra_headers=headers)
        )
        text = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
        self.messages += [user(question), {"role": "assistant", "content": text}]
        self.reply = chunks[-1].prosa
        return values(self.reply)

    def back_to(self, exchanges):
        """As when the user edits or regenerates the message after them."""
        return Chat(self.client, self.messages[: 2 * exchanges], self.chat_id)
