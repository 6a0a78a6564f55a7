import asyncio

from catch21_control.periodic import Periodic


def test_a_check_that_raises_ends_neither_itself_nor_the_others(caplog):
    async def rounds():
        done, ran = asyncio.Event(), []

        def count():
            ran.append(len(ran))
            if len(ran) == 3:
                done.set()

        checks = Periodic(0, lambda: 1 / 0, count)
        checks.start()
        await done.wait()
        checks.stop()

    asyncio.run(rounds())
    assert caplog.text.count("ZeroDivisionError") >= 3
