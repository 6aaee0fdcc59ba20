"""The part of the Hugging Face Hub that deploying uses, for one Space. Binaries must go through LFS."""

import base64
import hashlib
import json
from urllib.parse import unquote, urlsplit

from tests.standins.server import Request, Response, StandIn, _Handler

TOKEN = "hf_write_token"
SPACE = "owner/atlas"


def refusal(status, reason):
    return Response({"error": reason}, status)


def is_binary(content):
    return b"\0" in content


def object_id(content):
    if is_binary(content):
        return hashlib.sha256(content).hexdigest()
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


class Hub(StandIn):
    def __init__(self, paid_plan=False):
        super().__init__()
        self._server.RequestHandlerClass = _HubHandler
        self.paid_plan = paid_plan
        self.hardware = None  # Until the Space exists.
        self.private = False
        self.files, self.secrets, self.variables, self.large_files = {}, {}, {}, {}
        self.commits = 0
        self.rejects_secrets = False

    def respond(self, request):
        method, path, sent = request.query["method"], request.path, request.json
        if path.startswith("/storage/"):
            self.large_files[hashlib.sha256(sent).hexdigest()] = sent
            return Response({})
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return refusal(401, "Invalid credentials")
        if path == "/api/repos/create":
            return self.create(sent)
        if path == "/api/validate-yaml":
            return Response({})
        if not self.hardware:
            return refusal(404, "Repository not found")
        match path.removeprefix(f"/api/spaces/{SPACE}").strip("/").split("/"):
            case [""] | ["revision", "main"]:
                return Response({"id": SPACE, "sha": "0" * 40})
            case ["runtime"]:
                return self.runtime()
            case ["hardware"]:
                return self.choose(sent["flavor"]) or self.runtime()
            case ["secrets"] if sent and self.rejects_secrets:
                return refusal(400, f"Cannot store {sent['value']}")
            case ["secrets" | "variables" as kind]:
                return self.setting(method, kind, sent)
            case ["tree", "main"]:
                return Response(
                    [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in self.files]
                )
            case ["preupload", "main"]:
                return Response({"files": [self.upload_mode(file) for file in sent["files"]]})
            case [*_, "lfs", "objects", "batch"]:
                actions = {"upload": {"href": f"{self.url}/storage/object"}}
                return Response({"objects": [item | {"actions": actions} for item in sent["objects"]]})
            case ["commit", "main"]:
                return self.commit([json.loads(line) for line in sent.splitlines()])
        return refusal(404, "No such route")

    def create(self, sent):
        body = {"url": f"{self.url}/spaces/{SPACE}"}
        if self.hardware:
            return Response(body | {"error": "You already created this space repo"}, 409)
        if (sent["organization"], sent["name"], sent["type"], sent["sdk"]) != (
            *SPACE.split("/"),
            "space",
            "gradio",
        ):
            return refusal(403, "You don't have the rights to create that")
        if refused := self.choose(sent.get("hardware", "cpu-basic")):
            return refused
        self.private = sent.get("visibility") == "private"
        self.files = {".gitattributes": b"*.bin filter=lfs\n", "README.md": b"A new Space"}
        return Response(body)

    def choose(self, hardware):
        if hardware != "zero-a10g" and not self.paid_plan:
            return refusal(402, "Payment required")
        self.hardware = hardware
        return None

    def runtime(self):
        return Response({"stage": "BUILDING", "hardware": {"current": None, "requested": self.hardware}})

    def setting(self, method, kind, sent):
        stored = getattr(self, kind)
        if method == "POST":
            stored[sent["key"]] = sent["value"]
        elif method == "DELETE":
            del stored[sent["key"]]
        return Response(
            {key: {"value": value} if kind == "variables" else {} for key, value in stored.items()}
        )

    def upload_mode(self, file):
        held = self.files.get(file["path"])
        return {
            "path": file["path"],
            "uploadMode": "lfs" if is_binary(base64.b64decode(file["sample"])) else "regular",
            "shouldIgnore": False,
            "oid": None if held is None else object_id(held),
        }

    def commit(self, lines):
        files = dict(self.files)
        for kind, value in ((line["key"], line["value"]) for line in lines):
            if kind == "file":
                files[value["path"]] = base64.b64decode(value["content"])
                if is_binary(files[value["path"]]):
                    return refusal(400, "Your push was rejected because it contains binary files")
            elif kind == "lfsFile":
                files[value["path"]] = self.large_files[value["oid"]]
            elif kind == "deletedFile":
                del files[value["path"]]
        self.files = files
        self.commits += 1
        return Response({"commitUrl": f"{self.url}/spaces/{SPACE}/commit/{'0' * 40}", "commitOid": "0" * 40})


class _HubHandler(_Handler):
    """The Hub also takes PUT and DELETE, and bodies that are not JSON."""

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get_content_type().endswith(("/json", "+json")):
            sent = json.loads(sent)
        request = Request(unquote(urlsplit(self.path).path), {"method": self.command}, self.headers, sent)
        self._send(self.server.standin.answer(request), self.server.standin.closing)

    do_POST = do_PUT = do_DELETE = do_GET
