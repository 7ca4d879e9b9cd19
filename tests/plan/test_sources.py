"""Downloads, against a server on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mdaflow.errors import InputError
from mdaflow.plan import sources
from mdaflow.plan.sources import RawFile, download

CONTENT = b"made-up content\n" * 10_000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        flaky = self.path == "/flaky" and len(self.server.asked) == 1
        if self.path == "/missing" or flaky:
            return self.send_error(503 if flaky else 404)
        body = {"/page": b"<!DOCTYPE html><p>Moved", "/corrupt": CONTENT.upper()}.get(
            self.path, CONTENT
        )
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body[:1000] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("MDAFLOW_DATA", raising=False)
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.asked = []
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def source_at(server, *paths):
    urls = [f"http://127.0.0.1:{server.server_port}/{path}" for path in paths]
    return RawFile(len(CONTENT), hashlib.sha256(CONTENT).hexdigest(), urls, "", "")


@pytest.mark.parametrize("bad", ["missing", "page", "cut", "corrupt"])
def test_a_bad_url_gives_way_to_the_next(server, tmp_path, bad):
    download(source_at(server, bad, "good"), tmp_path / "file", pause=0)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [CONTENT]


def test_a_passing_failure_is_retried(server, tmp_path):
    download(source_at(server, "flaky"), tmp_path / "file", pause=0)
    assert (tmp_path / "file").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("bad", "cause"),
    [("missing", "404"), ("page", "a web page"), ("cut", "1,000 bytes"), ("corrupt", "checksum")],
)
def test_a_failure_leaves_nothing_and_says_what_to_do(server, tmp_path, bad, cause):
    source = source_at(server, bad)
    with pytest.raises(InputError) as error:
        download(source, tmp_path / "file.txt", pause=0)
    for part in (cause, source.urls[0], str(tmp_path / "file.txt"), "MDAFLOW_DATA", "make demo"):
        assert part in str(error.value)
    assert not list(tmp_path.iterdir())


def test_the_manifest_describes_the_real_files(real_data):
    for name, source in sources.manifest().items():
        assert source.matches(real_data / name)
        assert source.bytes == (real_data / name).stat().st_size
