import asyncio
import inspect

import pytest

from bot.cli.signals import run_until_stopped


def test_ctrl_c_before_there_is_a_loop_leaves_no_work_to_warn_about():
    def interrupted():
        raise KeyboardInterrupt

    work = asyncio.sleep(0)
    with pytest.raises(KeyboardInterrupt):
        run_until_stopped(work, interrupted)
    assert inspect.getcoroutinestate(work) == inspect.CORO_CLOSED
