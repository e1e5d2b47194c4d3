"""Someone at the page, who finds things by their role and name as a screen reader does."""

from playwright.sync_api import expect

KEYS = {"user": "a-key-for-a-user-of-the-page", "ops": "a-key-for-those-who-run-it"}
MARKUP = '<img src=x onerror="document.title=1"><b>Castelo</b>'
INSECURE_HOST = "prosa.test"
PATIENCE_MS = 120_000


class Visitor:
    def __init__(self, context):
        self.context = context
        self.page = context.new_page()
        self.box = self.page.get_by_label("Sua pergunta")
        self.turn = self.page.get_by_role("article").last
        self._errors = []
        self._expected = []
        self.page.on("pageerror", lambda error: self._errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self._errors.append(line.text))

    def open(self, address="/", *, role="user"):
        assert self.context.request.post("/auth/session", data={"token": KEYS[role]}).ok
        self.page.goto(address)
        return self.page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def type(self, question):
        self.box.fill(question)
        self.box.press("Enter")

    def ask(self, question):
        """Waits for the whole answer."""
        self.type(question)
        expect(self.turn.get_by_role("heading")).to_have_text(question)
        expect(self.turn.get_by_label("Boa resposta")).to_be_visible()
        return self.turn

    def sees(self, text):
        expect(self.page.get_by_role("main").filter(visible=True)).to_contain_text(text, use_inner_text=True)

    def expects_errors(self, *fragments):
        """Chromium logs each refused request as an error."""
        self._expected += fragments

    def unexpected_errors(self):
        return [error for error in self._errors if not any(fragment in error for fragment in self._expected)]
