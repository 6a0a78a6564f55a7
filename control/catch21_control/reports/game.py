"""The report on one game."""

from catch21_control.audit.story import Story
from catch21_control.audit.verify import WHAT_IT_PROVES, Verdict
from catch21_control.reports import buzzes, record, result
from catch21_control.reports.document import Document, Section, TableColumn, TableRow


def game_report(story: Story, verdict: Verdict, log_name: str) -> Document:
    game, number = story.game, story.taping.number
    episode = f"Episode {game.options.episode}" if game.options.episode else ""
    back = [result.stages(story), record.corrections(story)]
    if not game.tableau:
        back += [buzzes.contested(story), record.questions(story)]
    back.append(record.play_by_play(story))
    if story.taping.shuffles:
        back.append(record.shoe(story))
    back += [result.rules_in_force(story), _verification(story, verdict)]
    seal = f"seal {story.taping.seal}" if story.taping.seal else "not sealed"
    return Document(
        title=f"Game {number}: {result.outcome(game)}",
        subtitle=" · ".join(filter(None, [game.ruleset.title, episode, game.options.mode.title()])),
        verdict=verdict,
        facts=result.particulars(story),
        front=[result.standings(story), result.payouts(story), record.irregular(story)],
        signatures=_signatures(story),
        back=back,
        footer=f"{log_name} · game {number} · {game.options.mode} · {seal}",
    )


def _signatures(story: Story) -> list[tuple[str, str]]:
    crew = story.entries[-1].crew
    return [
        ("Standards officer", story.taping.certified_by or crew.get("standards", "")),
        ("Judge", crew.get("judge", "")),
        ("Operator", crew.get("operator", "")),
    ]


def _verification(story: Story, verdict: Verdict) -> Section:
    rows = [("Finding", "\n".join([verdict.summary, *verdict.differences, *verdict.notes]))]
    if seal := story.taping.seal:
        rows.append(("To check again", f"catch21 audit verify LOG --seal {seal}"))
    rows.append(("What it proves", WHAT_IT_PROVES))
    rows.append(("Spelling", "A character that cannot be printed is given by its Unicode number."))
    columns = (TableColumn("Item", 24, "subject"), TableColumn("Detail", 84))
    return Section("Verification", columns, [TableRow(row) for row in rows])
