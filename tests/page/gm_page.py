"""The GM's page as a GM works it."""

from playwright.sync_api import expect


class GmPage:
    def __init__(self, tab, server, table):
        self.tab, self.server, self.table = tab, server, table
        self.dialog = tab.get_by_role("dialog")
        self.line = tab.get_by_role("combobox", name="Command")
        self.reply = tab.locator("#reply")
        self.clock = tab.get_by_role("timer")
        self.entries = tab.locator(".entry")
        self.questions = tab.get_by_role("region", name="Waiting questions")
        self.form = tab.get_by_role("region", name="Attack")
        self.names = tab.locator(".combatant h3")

    def open(self):
        self.tab.goto(self.server.pairing_code(self.table))
        expect(self.tab.get_by_text("Live", exact=True)).to_be_visible()
        return self

    def sample(self, title="Dark Matter"):
        self.click(f"{title} Start a sample fight")
        expect(self.tab.locator(".chances")).to_be_visible()
        return self

    def other_client(self, **hello):
        return self.server.connect(self.table, **hello)

    def click(self, name):
        self.tab.get_by_role("button", name=name, exact=True).click()

    def card(self, name):
        return self.tab.locator(".combatant").filter(
            has=self.tab.get_by_role("heading", name=name, exact=True)
        )

    def pool(self, name, pool):
        return self.card(name).locator(f"[data-pool={pool}] .pool-value")

    def conditions(self, name):
        return self.card(name).locator(".condition strong")

    def chance(self, kind):
        return self.tab.locator(f".chances [data-condition={kind}] strong")

    def aim(self, attacker, target):
        self.form.get_by_label("Attacker", exact=True).select_option(label=attacker)
        self.form.get_by_label("Target", exact=True).select_option(label=target)

    def roll(self, **dice):
        """Types physical dice for the one target."""
        if not self.form.locator(".own-dice").is_visible():
            self.form.get_by_text("My own dice").click()
        fill(self.form, **{f"roll-{name}": value for name, value in dice.items()})

    def say(self, text):
        self.line.fill(text)
        self.line.press("Enter")


def fill(scope, **fields):
    """Sets a form's fields by their names on the wire."""
    for name, value in fields.items():
        control = scope.locator(f"[name='{name}']").first
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))
