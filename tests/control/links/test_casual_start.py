"""The remote starts casual games, and no other kind."""

import asyncio

from tests.control.links.clients import PageClient


def start(engine, role, names):
    async def ask():
        async with PageClient(engine.request("/links")[1][role]) as page:
            await page.send(type="start", names=names)
            while not page.of_type("reply"):
                await asyncio.sleep(0.01)
            return page.of_type("reply")[0]["error"]

    return asyncio.run(asyncio.wait_for(ask(), 60))


def test_only_the_remote_starts_one_and_only_between_casual_games(engine):
    names = ["D'Arcy", "Bo Lee", "<b>Cy</b>"]
    assert "Only the remote" in start(engine, "judge", names)
    assert "only read" in start(engine, "host", names)
    assert "blank" in start(engine, "remote", ["Al", " ", "Cy"])
    assert "three names" in start(engine, "remote", ["Al", "mode=show", "Cy"])
    assert start(engine, "remote", names) is None
    view = engine.booth()
    assert (view["mode"], [player["name"] for player in view["players"]]) == ("casual", names)
    assert "use the console" in start(engine, "remote", names)

    engine.play("abandon enough;game season2 Al Bo Cy;abandon enough")
    assert start(engine, "remote", names) is None
    assert engine.booth()["edition"]["name"] == "season2"

    engine.play("abandon enough;game season2 Al Bo Cy mode=rehearsal;abandon enough")
    assert "use the console" in start(engine, "remote", names)
