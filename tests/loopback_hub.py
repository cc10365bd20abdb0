"""As much of the Hub's protocol as the real client needs to publish and download, on loopback, with faults to order."""

import base64
import hashlib
import json
import re
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_loopback"
DROP, DROP_AFTER = "drop the connection", "do it, and then drop the connection"
ID = r"([\w.-]+/[\w.-]+?)"


def sha(data):
    return hashlib.sha1(data).hexdigest()


@dataclass
class Repo:
    private: bool = False
    commits: dict = field(default_factory=dict)

    def commit(self, files):
        self.commits[sha(repr((len(self.commits), files)).encode())] = files
        return self.resolve("main")

    def resolve(self, revision):
        return list(self.commits)[-1] if revision == "main" else revision

    @property
    def files(self):
        return self.commits[self.resolve("main")]


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.large, self.requests, self.role = {}, {}, [], "write"
        self.fault_headers = {}
        self.faults = {}
        """For a part of a path, the statuses that its next requests get."""


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hub.requests.append(path)
        fault = next((queue.pop(0) for part, queue in hub.faults.items() if part in path and queue), None)
        if self.headers.get("Authorization") != f"Bearer {TOKEN}" and not path.startswith("/large/"):
            fault = 401
        if fault == DROP:
            return
        failure = fault, {"error": "fault"}, hub.fault_headers
        status, content, headers = failure if isinstance(fault, int) else self.route(path)
        if fault == DROP_AFTER:
            return
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else data)

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def route(self, path):
        hub = self.server
        if path == "/api/whoami-v2":
            return 200, {"name": "user", "orgs": [], "auth": {"accessToken": {"role": hub.role}}}, {}
        if path == "/api/validate-yaml":
            return 200, {}, {}
        if path == "/api/repos/create":
            asked = json.loads(self.body)
            name = f"{asked['organization']}/{asked['name']}"
            if not (exists := name in hub.repos):
                hub.repos[name] = Repo(asked.get("private") or asked.get("visibility") == "private")
                hub.repos[name].commit({".gitattributes": b""})
            return 409 if exists else 200, {"url": f"{hub.url}/{name}"}, {}
        if path.endswith("/objects/batch"):
            objects = json.loads(self.body)["objects"]
            uploads = [each | {"actions": {"upload": {"href": f"{hub.url}/large/{each['oid']}"}}} for each in objects]
            return 200, {"transfer": "basic", "objects": uploads}, {}
        if path.startswith("/large/"):
            hub.large[path.removeprefix("/large/")] = self.body
            return 200, {}, {}
        found = re.fullmatch(rf"(?:/api/models|/api/datasets|/datasets)?/{ID}(?:/([\w-]+)/([^/]+)/?(.*))?", path)
        if not found or found[1] not in hub.repos:
            return 404, {}, {"X-Error-Code": "RepoNotFound"}
        name, verb, revision, rest = found.groups()
        self.name, self.repo = name, hub.repos[name]
        self.sha = self.repo.resolve(revision or "main")
        if self.sha not in self.repo.commits:
            return 404, {}, {"X-Error-Code": "RevisionNotFound"}
        self.files = self.repo.commits[self.sha]
        return getattr(self, f"on_{(verb or 'revision').replace('-', '_')}")(rest)

    def on_revision(self, _):
        siblings = [{"rfilename": file} for file in self.files]
        return 200, {"id": self.name, "sha": self.sha, "private": self.repo.private, "siblings": siblings}, {}

    def on_tree(self, folder):
        entries = [
            {"type": "file", "path": file, "size": len(data), "oid": sha(data)} for file, data in self.files.items()
        ]
        return (404, {}, {"X-Error-Code": "EntryNotFound"}) if folder else (200, entries, {})

    def on_paths_info(self, _):
        return 200, [entry for entry in self.on_tree("")[1] if entry["path"] in unquote(self.body.decode())], {}

    def on_resolve(self, file):
        if file not in self.files:
            return 404, {}, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": self.sha}
        data, headers = self.files[file], {"ETag": f'"{sha(self.files[file])}"', "X-Repo-Commit": self.sha}
        if part := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", "")):
            return 206, data[int(part[1]) : int(part[2]) + 1], headers
        return 200, data, headers

    def on_preupload(self, _):
        paths = [file["path"] for file in json.loads(self.body)["files"]]
        modes = [{"path": path, "uploadMode": "lfs" if "safetensors" in path else "regular"} for path in paths]
        return 200, {"files": [mode | {"shouldIgnore": False} for mode in modes]}, {}

    def on_commit(self, _):
        files = dict(self.files)
        for line in map(json.loads, self.body.splitlines()):
            key, value = line["key"], line["value"]
            if key == "header" and value.get("parentCommit", self.sha) != self.sha:
                return 412, {}, {}
            if key == "deletedFile":
                del files[value["path"]]
            elif key != "header":
                files[value["path"]] = (
                    self.server.large[value["oid"]] if "oid" in value else base64.b64decode(value["content"])
                )
        commit = self.repo.commit(files)
        return 200, {"commitOid": commit, "commitUrl": f"{self.server.url}/{self.name}/commit/{commit}"}, {}
