"""The module's strings and plurals, on a page that has no Foundry."""

SHOW = """async ([language, files]) => {
  const { useHost } = await import("/modules/piton/scripts/lib/host.mjs");
  const { plural, t } = await import("/modules/piton/scripts/lib/i18n.mjs");
  useHost(language, files, () => {});
  return [t("Name", { name: "{count} $&" }), ...[1, 3, 5].map((count) => plural("Dice", count))];
}"""
ENGLISH = {"PITON": {"Name": "For {name}", "Dice": {"one": "{count} die", "other": "{count} dice"}}}


def test_a_language_has_its_own_plural_forms_and_english_fills_its_gaps(page, service):
    page.goto(f"{service.url}health")
    polish = {"PITON": {"Dice": {"one": "{count} kostka", "few": "{count} kostki", "other": "{count} kostek"}}}
    assert page.evaluate(SHOW, ["pl", [polish, ENGLISH]]) == ["For {count} $&", "1 kostka", "3 kostki", "5 kostek"]
    assert page.evaluate(SHOW, ["en", [ENGLISH]])[1:] == ["1 die", "3 dice", "5 dice"]
