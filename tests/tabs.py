import re

from playwright.sync_api import expect


class Tab:
    """The page, used by a person of its own."""

    def __init__(self, page, client, user):
        self.page, self.client, self.user = page, client, user
        page.goto(str(client.base_url))
        expect(page.locator("#project option")).to_have_count(2)
        if user:
            self.rename(user)

    def __call__(self, selector):
        return self.page.locator(selector)

    def rename(self, user):
        self("#user").fill(user)
        self("#user").blur()
        expect(self("#export-csv")).to_have_attribute("href", re.compile(f"user={user}$"))

    def choose(self, **texts):
        files = [
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
            for name, text in texts.items()
        ]
        self.page.set_input_files("#files", files)

    def upload(self, **texts):
        self.choose(**texts)
        expect(self("#tags li").first).to_be_focused()
        return self("#tags .label").all_inner_texts()

    def press(self, target):
        """Down and up where the target is now, whether or not it stays there."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=30)

    def accept(self, row):
        self.press(self(".accept").nth(row))

    def save(self, outcome="Saved."):
        self.press(self("#save"))
        expect(self("#outcome")).to_contain_text(outcome)

    def hold(self, path):
        """Delay the next request to this path, until the function returned is called."""
        held = []
        self.page.route(re.compile(rf"/v1/{path}\?$"), lambda route: held.append(route), times=1)

        def release():
            while not held:
                self.page.wait_for_timeout(10)
            held[0].continue_()

        return release

    def posts(self, user=None):
        return self.client.get("/v1/posts", params={"user": user or self.user}).json()["posts"]
