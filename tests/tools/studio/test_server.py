"""The studio's guards, workers and writes, against a studio that the test starts."""

import asyncio
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time

import aiohttp
import psutil
import pytest

from solver.base.errors import PuzzleError
from solver.base.files import stamp_of
from solver.language.documents import built_in_folder
from solver.tools.studio import read_tasks
from solver.tools.studio.connection import REQUESTS
from solver.tools.studio.folder import Folder
from solver.tools.studio.task_context import Limits
from solver.tools.studio.warm_pool import Failed, WarmPool
from tests.support.running_studio import studio

pytestmark = pytest.mark.slow

MAZE = "rules: rolling-die\ngiven:\n  finish: 1\n  map: |\n    S...G\n"
PRIVATE = "title: A private matter\n" + MAZE
PAINTING = {"before": {"map": [list("S...G")]}, "changes": {"map": [list("S.#.G")]}, "anyway": False}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    folder = outside / "inside"
    folder.mkdir()
    (outside / "private.yaml").write_text(PRIVATE)
    (outside / "words.txt").write_text("private\n")
    (folder / "maze.yaml").write_text(MAZE)
    (folder / "link.yaml").symlink_to(outside / "private.yaml")
    (folder / "door").symlink_to(outside)
    (folder / "dangling.yaml").symlink_to(outside / "made.yaml")
    (folder / "built-in.yaml").symlink_to(built_in_folder() / "rolling-die.yaml")
    with studio(folder, "--memory-limit", 100) as running:
        yield running


def status(served, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", served.port, timeout=10)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def talk(served, *requests):
    return conversation(served, requests)


def conversation(served, requests):
    """All messages until the last request has ended. Each is sent when the one before it has."""

    async def converse():
        heard = []
        async with aiohttp.ClientSession() as session, session.ws_connect(served.url + "socket") as line:
            for request in requests:
                await line.send_str(request if isinstance(request, str) else json.dumps({"id": 1, **request}))
                while (message := await line.receive_json(timeout=60))["kind"] not in ("done", "failed"):
                    heard.append(message)
                heard.append(message)
        return heard

    return asyncio.run(converse())


def refusal(served, *requests):
    heard = talk(served, *requests)
    assert heard[-1]["kind"] == "failed" and "private matter" not in str(heard)
    return heard[-1]["faults"][0]["message"]


def test_only_the_printed_address_gets_in(served):
    home = f"/{served.secret}/"
    assert status(served, home) == status(served, home + "studio.js", Origin=f"http://{served.host}") == 200
    for path in ("/", "/studio.js", "/socket", f"/{served.secret[:-1]}/", f"/{served.secret}x/", f"/x{home}", "/%ff/"):
        assert status(served, path) == 403, path
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
    assert status(served, home + "socket", **upgrade) == 101
    for path, headers in ((home, {}), (home + "socket", upgrade)):
        for host in (f"other.example:{served.port}", "127.0.0.1", f"{served.host}.other.example"):
            assert status(served, path, Host=host, **headers) == 403, host
        for origin in ("null", "http://other.example", f"http://127.0.0.1:{served.port + 1}", f"https://{served.host}"):
            assert status(served, path, Origin=origin, **headers) == 403, origin


def test_it_listens_on_the_loopback_address_and_serves_only_its_page(served):
    listening = [each for each in psutil.Process(served.process.pid).net_connections() if each.status == "LISTEN"]
    assert [tuple(each.laddr) for each in listening] == [("127.0.0.1", served.port)]
    for path in ("__init__.py", "maze.yaml", "../server.py", "..%2Fserver.py", "made/0"):
        assert status(served, f"/{served.secret}/{path}") == 404, path


def test_nothing_outside_is_listed_read_or_written(served):
    outside, stamp = served.folder.parent, stamp_of(PRIVATE.encode())
    listed = {entry["name"] for message in talk(served, "{}") for entry in message.get("entries", ())}
    assert "maze.yaml" in listed and not [name for name in listed if name.startswith(("link", "door", "built"))]
    for name in ("../private.yaml", str(outside / "private.yaml"), "link.yaml", "door/private.yaml", "built-in.yaml"):
        for kind in [kind for kind, each in REQUESTS.items() if "name" in each.fields and kind != "keep"]:
            request = {"do": kind, "name": name, "stamp": stamp, "moves": ["E"], **PAINTING}
            request |= {"file": name, "rules": "", "count": 1, "seed": 1, "into": "pack"}
            assert "outside the studio's folder" in refusal(served, request), request
    for name in ("../made", "door/made", "dangling.yaml", "door/new/made"):
        assert "outside" in refusal(served, {"do": "new", "name": name, "rules": "sudoku"})
    assert "outside" in refusal(served, {"do": "new", "name": "copy", "rules": "link.yaml"})
    for text in ("rules: ../private.yaml", "rules: link.yaml", "queries: {q: {value: len(lexicon('door/words.txt'))}}"):
        (served.folder / "reader.yaml").write_text(text)
        assert "outside" in refusal(served, {"do": "look", "name": "reader.yaml"}), text
    assert sorted(os.listdir(outside)) == ["inside", "private.yaml", "words.txt"]
    assert (outside / "private.yaml").read_text() == PRIVATE


def test_a_level_is_kept_only_inside_and_only_under_its_own_rules(served):
    generator = served.folder / "gen.yaml"
    generator.write_text("rules: rolling-die\ngenerate:\n  vary: {map: {size: 4x4, signs: {S: 1, G: 1}}}\n")
    run = {"do": "generate", "name": "gen.yaml", "count": 1, "seed": 1, "into": "pack"}
    assert "outside" in refusal(served, run | {"into": "door"})
    assert "outside" in refusal(served, run, {"do": "keep", "level": 0, "name": "gen.yaml", "into": "door/pack"})
    assert not (served.folder.parent / "pack").exists()

    def keep_after_an_edit():
        yield run
        generator.write_text(generator.read_text() + "given: {finish: 2}\n")
        yield {"do": "keep", "level": 0, "name": "gen.yaml", "into": "pack"}

    assert "have changed" in conversation(served, keep_after_an_edit())[-1]["faults"][0]["message"]


def test_built_in_rulebooks_are_read_only_even_inside_the_folder():
    folder = Folder(built_in_folder().parent)
    assert folder.path("rules/sudoku.yaml").is_file() and folder.writable("mine.yaml")
    for name in ("rules/sudoku.yaml", "rules/starters/sudoku.yaml", "rules/new.yaml", "rules"):
        with pytest.raises(PuzzleError, match="read-only"):
            folder.writable(name)


@pytest.mark.parametrize("kind", ["save painting", "save answers", "save route"])
def test_no_save_overwrites_a_newer_version(served, kind):
    path = served.folder / "newer.yaml"
    path.write_text(newer := MAZE.replace("S...G", "S....G"))
    request = {"do": kind, "name": path.name, "moves": ["E"], **PAINTING}
    assert "changed on disk" in refusal(served, request | {"stamp": stamp_of(MAZE.encode())})
    assert path.read_text() == newer
    seen = {"stamp": stamp_of(path.read_bytes()), "before": {"map": [list("S....G")]}}
    with path.open() as reader:  # a save replaces the file, so a reader never sees half of it
        assert talk(served, request | seen)[-1]["kind"] == "done"
        assert reader.read() == newer != path.read_text()


def test_moves_that_cannot_be_made_are_not_saved(served):
    request = {"do": "save route", "name": "maze.yaml", "stamp": stamp_of(MAZE.encode()), "moves": ["W"]}
    assert "cannot follow" in refusal(served, request)
    assert (served.folder / "maze.yaml").read_text() == MAZE


def test_a_new_puzzle_finds_its_rulebook_and_overwrites_nothing(served):
    heard = talk(served, {"do": "new", "name": "a/b", "rules": "maze.yaml"}, {"do": "look", "name": "a/b.yaml"})
    assert "rules: ../maze.yaml" in (served.folder / "a/b.yaml").read_text()
    assert [message["figures"]["cost"] for message in heard if message["kind"] == "analysis"] == ["4"]
    for name, words in (("maze", "exists already"), ("", "dot"), ("maze.yaml/x", "cannot write"), ("\0", "name")):
        assert words in refusal(served, {"do": "new", "name": name, "rules": ""})
    assert (served.folder / "maze.yaml").read_text() == MAZE


def test_a_request_that_makes_no_sense_is_answered(served):
    wrong = [
        "{",
        "[]",
        '{"id": 1, "do": "x"}',
        {"do": "look", "name": 1},
        {"do": "keep", "level": 9, "name": "", "into": "."},
    ]
    heard = talk(served, *wrong, {"do": "look", "name": "maze.yaml"})
    assert [message["kind"] for message in heard].count("failed") == len(wrong) and heard[-1]["kind"] == "done"


def test_a_query_that_wants_too_much_memory_is_stopped(served):
    (served.folder / "greedy.yaml").write_text("queries:\n  q: {value: 'len([[n] for n in range(10 ** 9)])'}\n")
    answers = next(
        message for message in talk(served, {"do": "look", "name": "greedy.yaml"}) if message["kind"] == "answers"
    )
    (served.folder / "greedy.yaml").unlink()
    assert "memory limit of 100 MB" in answers["stopped"][0]


def deaf(context):
    context.send("started", pid=os.getpid())
    time.sleep(600)


def dying(context):
    os._exit(1)


def test_a_worker_that_will_not_stop_or_that_dies_is_replaced(write, tmp_path):
    write(MAZE)

    async def trial():
        workers, message = WarmPool(Folder(tmp_path), Limits(10, 1000)), asyncio.Queue()
        try:
            running = asyncio.create_task(workers.run(deaf, on_message=message.put_nowait))
            process = psutil.Process((await message.get())["pid"])
            running.cancel()
            with pytest.raises(Failed, match="the worker died"):
                await workers.run(dying)
            assert (await workers.run(read_tasks.test, "puzzle.yaml"))["role"] == "puzzle"
            while is_running(process):
                await asyncio.sleep(0.05)
        finally:
            workers.end()

    asyncio.run(asyncio.wait_for(trial(), 60))


def test_a_task_that_is_cancelled_after_the_pool_has_ended_raises_nothing_more(tmp_path):
    async def trial():
        workers, message = WarmPool(Folder(tmp_path), Limits(10, 1000)), asyncio.Queue()
        running = asyncio.create_task(workers.run(deaf, on_message=message.put_nowait))
        await message.get()
        workers.end()  # as Ctrl-C does, before the tasks are cancelled
        running.cancel()
        await asyncio.sleep(0)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task(), running})
        assert running.cancelled()

    asyncio.run(trial())


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_studio(write, how, capfd):
    with studio(write(MAZE)) as running:
        assert running.url.endswith("/#puzzle.yaml")
        children = psutil.Process(running.process.pid).children()
        running.process.send_signal(how)
        assert running.process.wait(20) == (0 if how == signal.SIGINT else -how)
    deadline = time.monotonic() + 20
    while any(map(is_running, children)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert children and not any(map(is_running, children))
    assert capfd.readouterr().err == ""


def test_a_port_in_use_is_a_clear_error(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("studio", tmp_path, "--no-browser", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "cannot use port" in done.stderr and "Traceback" not in done.stderr


def test_other_commands_do_not_load_the_server():
    code = "import sys, solver.cli.studio; print({'aiohttp', 'watchfiles', 'solver.tools.studio'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
