"""A private OpenSearch on the loopback interface, for the tests and the benchmarks. .ci/run shows how to install it."""

import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

HOST = "127.0.0.1"
_SECONDS = 900
_BATCH = 200


class OpenSearch:
    def __init__(self, port: int, config: Path) -> None:
        self._port, self._config = port, config

    def request(self, method: str, path: str, *lines: object) -> Any:
        body = "".join(f"{json.dumps(line)}\n" for line in lines)
        with closing(HTTPConnection(HOST, self._port, timeout=_SECONDS)) as connection:
            connection.request(method, path, body, {"Content-Type": "application/json"})
            answer = json.load(connection.getresponse())
        if "error" in answer or answer.get("errors"):
            raise RuntimeError(json.dumps(answer, ensure_ascii=False)[:2000])
        return answer

    def index(
        self, documents: Iterable[Mapping[str, str]], synonyms: Mapping[str, bytes], then: Sequence[str] = ()
    ) -> str:
        """A new index. It has a search analyzer for each synonym file, with the filters of `then` after it."""
        name = uuid4().hex
        filters = {key: {"type": "synonym_graph", "synonyms_path": f"{name}.{key}"} for key in synonyms}
        for key, data in synonyms.items():
            (self._config / f"{name}.{key}").write_bytes(data)
            (self._config / f"{name}.{key}").chmod(0o644)
        chains = {"default": ["lowercase", *then]} | {key: ["lowercase", key, *then] for key in synonyms}
        analyzers = {key: {"tokenizer": "standard", "filter": chain} for key, chain in chains.items()}
        settings = {"number_of_replicas": 0, "analysis": {"filter": filters, "analyzer": analyzers}}
        self.request("PUT", f"/{name}", {"settings": settings})
        lines = (line for number, fields in enumerate(documents) for line in ({"index": {"_id": number}}, fields))
        self.request("POST", f"/{name}/_bulk?refresh=true", *lines)
        return name

    def search(self, index: str, queries: Sequence[object], size: int) -> list[list[int]]:
        """For each query, the numbers of its best documents."""
        found = []
        options = {"size": size, "stored_fields": [], "track_total_hits": False}
        for start in range(0, len(queries), _BATCH):
            lines = (line for query in queries[start : start + _BATCH] for line in ({}, {"query": query, **options}))
            for response in self.request("POST", f"/{index}/_msearch", *lines)["responses"]:
                if "error" in response:
                    raise RuntimeError(response["error"])
                found.append([int(hit["_id"]) for hit in response["hits"]["hits"]])
        return found


@contextmanager
def started(installation: Path) -> Iterator[OpenSearch]:
    home = installation / "libexec" / "opensearch"
    with TemporaryDirectory() as name:
        folder = Path(name)
        config = Path(shutil.copytree(home / "config", folder / "config"))
        (folder / "logs").mkdir()
        options = config / "jvm.options"
        options.write_text(options.read_text().replace("=logs/", f"={folder}/logs/"))
        port = _free_port()
        settings = {
            "discovery.type": "single-node",
            "network.host": HOST,
            "http.port": port,
            "transport.port": 0,
            "path.data": folder / "data",
            "path.logs": folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        variables = {
            "OPENSEARCH_JAVA_HOME": str(installation / "lib" / "jvm"),
            "OPENSEARCH_JAVA_OPTS": "-Xms384m -Xmx384m -XX:TieredStopAtLevel=1",
            "OPENSEARCH_PATH_CONF": str(config),
            "OPENSEARCH_TMPDIR": name,
        }
        user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            for path in (folder, *folder.rglob("*")):
                shutil.chown(path, user)
        command = [str(home / "bin" / "opensearch"), *(f"-E{key}={value}" for key, value in settings.items())]
        log = folder / "output.log"
        with (
            log.open("wb") as output,
            subprocess.Popen(
                command, cwd=folder, env=os.environ | variables, user=user, stdout=output, stderr=output
            ) as process,
        ):
            try:
                server = OpenSearch(port, config)
                _wait_for(server, process, log)
                yield server
            finally:
                process.kill()


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_for(server: OpenSearch, process: subprocess.Popen[bytes], log: Path) -> None:
    for _ in range(_SECONDS):
        if process.poll() is not None:
            break
        with suppress(ConnectionError):
            server.request("GET", "/_cluster/health?wait_for_status=yellow&timeout=5m")
            return
        time.sleep(1)
    raise RuntimeError(f"OpenSearch did not start:\n{log.read_text()[-4000:]}")
