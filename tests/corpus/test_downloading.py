"""URLs, on a server of the test's own."""

import gzip
import threading
from socketserver import StreamRequestHandler, TCPServer

import pytest

from paranorm.corpus.loading import load
from paranorm.errors import ParanormError

BODY = b"A dog.\tUn chien.\nA cat.\tUn chat.\n"
OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n" + b"%x\r\n%b\r\n" % (len(BODY), BODY)


@pytest.fixture
def server(monkeypatch):
    """It sends `reply`, and keeps each request's lines in `requests`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(StreamRequestHandler):
        def handle(self):
            self.server.requests.append(list(iter(lambda: self.rfile.readline().decode().strip(), "")))
            self.wfile.write(self.server.reply)

    with TCPServer(("127.0.0.1", 0), Handler) as started:
        started.requests, started.host = [], f"127.0.0.1:{started.server_address[1]}"
        threading.Thread(target=started.serve_forever, args=[0.01]).start()
        yield started
        started.shutdown()


@pytest.mark.parametrize(
    "reply",
    [
        OK + b"Content-Length: %d\r\n\r\n%b" % (len(BODY) - 1, BODY[:-1]),
        CHUNKED + b"0\r\n\r\n",
        OK + b"\r\n" + BODY,
        OK + b"\r\n" + gzip.compress(BODY),
    ],
)
def test_spaces_letters_and_a_password(server, reply):
    server.reply = reply
    (summary,) = load(f"http://ann:p%40ss@{server.host}/mes données/été%201.en-fr.tsv?q=a b&é=%2F#top")
    assert (summary.name, summary.langs, summary.rows) == ("été 1.en-fr.tsv", ("en", "fr"), 2)
    (request,) = server.requests
    assert request[0] == "GET /mes%20donn%C3%A9es/%C3%A9t%C3%A9%201.en-fr.tsv?q=a%20b&%C3%A9=%2F HTTP/1.1"
    assert "Authorization: Basic YW5uOnBAc3M=" in request


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (OK + b"Content-Length: 99\r\n\r\n" + BODY, "ended early"),
        (CHUNKED, "ended early"),
        (CHUNKED[:-9], "ended early"),
        (OK + b"\r\n" + BODY[:-3], "ended early"),
        (OK + b"\r\n" + gzip.compress(BODY)[:-9], "truncated"),
        (b"HTTP/1.1 206 Partial Content\r\nContent-Length: 17\r\n\r\n" + BODY[:17], "ended early"),
        (b"", "ended early"),
        (b"HTTP/1.1 403 No access for secret\r\n\r\n", "HTTP 403 Forbidden"),
        (b"HTTP/1.1 302 Found\r\nLocation: /x?token=secret\r\n\r\n", "HTTP 302"),
        (b"what is token=secret\r\n", "not valid HTTP"),
        (OK + b"\r\n<html>secret</html>", "HTML"),
    ],
)
def test_a_failure_is_an_error_that_keeps_the_query_secret(server, reply, message):
    server.reply = reply
    with pytest.raises(ParanormError, match=message) as caught:
        load(f"http://{server.host}/x.en-fr.tsv?token=secret")
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("url", ["http://{}:secret/x?secret", "http://[{}/x?secret", "ftp://ann:secret@{}/x?secret"])
def test_a_faulty_url_is_not_shown(server, url):
    with pytest.raises(ParanormError, match="cannot download") as caught:
        load(url.format(server.host))
    assert "secret" not in str(caught.value)
    assert not server.requests
